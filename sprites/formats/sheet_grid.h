// Cuts a decoded still into images along a regular grid.
#ifndef SPRITES_FORMATS_SHEET_GRID_H
#define SPRITES_FORMATS_SHEET_GRID_H

#include "sprites/formats/format.h"

// The grid along one axis. A count or a cell of zero is worked out from the rest and from the size
// of the image.
typedef struct GridAxis {
    uint32_t count;   // of columns or rows
    uint32_t cell;    // the size of a cell in pixels
    uint32_t margin;  // pixels between the image's edge and the cells
    uint32_t spacing; // pixels between two cells
} GridAxis;

typedef struct SheetGrid {
    GridAxis across, down;
    bool is_by_columns; // the cells are read down and then across
    uint32_t frames;    // how many cells to use; 0 is all of them
    bool has_frames;    // with this set, zero frames means that the image is one cell
    uint32_t width;     // how many pixels to use from the left of each cell; 0 is all of them
    double duration_ms;
} SheetGrid;

// Replaces the sprite's only image with the cells. If the grid does not fit, the image stays whole,
// and a warning about the `sheet` setting goes to `warnings`. Returns false if memory runs out.
bool sheet_cut_grid(Decoding *decoding, SheetGrid grid, Report *warnings);

#endif
