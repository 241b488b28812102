// Cuts one or more pages into images as the JSON of Aseprite or TexturePacker describes them.
#ifndef SPRITES_FORMATS_SHEET_PACKED_H
#define SPRITES_FORMATS_SHEET_PACKED_H

#include "sprites/formats/format.h"
#include "sprites/formats/sheet_pages.h"

// Returns the list of pages if the JSON has Phaser 3's layout, and otherwise null. It accepts null.
const cJSON *sheet_textures(const cJSON *json);
// Whether the JSON has both `frames` and `meta`, or Phaser 3's layout. It accepts null.
bool is_packed_sheet(const cJSON *json);

// Replaces the sprite's only image, which is member 0, with the frames of all pages in the order in
// which they are listed. Then it adds the sheet's sequences and slices.
bool sheet_cut_packed(Decoding *decoding, const cJSON *json, const SheetPages *pages);

#endif
