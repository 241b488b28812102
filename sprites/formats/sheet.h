// Cutting a decoded still into images: by a grid, or as a packer's JSON describes it.
#ifndef SPRITES_FORMATS_SHEET_H
#define SPRITES_FORMATS_SHEET_H

#include "sprites/formats/format.h"
#include "sprites/settings/values.h"

// Zero is "not given", except where has_frames says otherwise.
typedef struct Grid {
    uint32_t columns, rows, frames, width;
    bool has_frames;
    double duration_ms;
    bool is_rejected;
} Grid;

// Takes the grid's keys from an object, warning of bad ones. `is_strict` also warns of others.
Grid grid_read(const Value *value, bool is_strict);
// A grid that does not fit warns, as `value`, and leaves the still whole.
bool grid_cut(Decoding *decoding, Grid grid, const Value *value);

// Whether it has `frames` and `meta`.
bool is_packed_sheet(const cJSON *json);
bool packed_sheet_cut(Decoding *decoding, const cJSON *json);

// Takes the sprite's only image away from it, for the caller to free the pixels of.
Image sheet_take_still(Sprite *sprite);

#endif
