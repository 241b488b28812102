// Cuts a decoded still into images along a regular grid.
#ifndef SPRITES_FORMATS_SHEET_GRID_H
#define SPRITES_FORMATS_SHEET_GRID_H

#include "sprites/formats/format.h"

// A count of zero is worked out from the others and from the size of the image.
typedef struct SheetGrid {
    uint32_t columns, rows;
    uint32_t frames; // how many cells to use, row by row
    bool has_frames; // with this set, zero frames means that the image is one cell
    uint32_t width;  // how many pixels to use from the left of each cell
    double duration_ms;
} SheetGrid;

// Replaces the sprite's only image with the cells. If the grid does not fit, the image stays whole,
// and a warning about the `sheet` setting goes to `warnings`. Returns false if memory runs out.
bool sheet_cut_grid(Decoding *decoding, SheetGrid grid, Report *warnings);

#endif
