// Cuts a decoded still into images as the JSON of Aseprite or TexturePacker describes it.
#ifndef SPRITES_FORMATS_SHEET_PACKED_H
#define SPRITES_FORMATS_SHEET_PACKED_H

#include "sprites/formats/format.h"

// Whether the JSON has both `frames` and `meta`. It accepts null.
bool is_packed_sheet(const cJSON *json);

// Replaces the sprite's only image with the frames, and adds the sheet's tags and slices.
bool sheet_cut_packed(Decoding *decoding, const cJSON *json);

#endif
