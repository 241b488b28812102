// The debug view that shows the atlas pages on the screen.
#ifndef RENDERER_FRONT_ATLAS_VIEW_H
#define RENDERER_FRONT_ATLAS_VIEW_H

#include "renderer/front/screen.h"

// The layout of the pages on the screen, as a grid of squares.
typedef struct PageGrid {
    uint32_t columns;
    uint32_t first_compressed; // the compressed pages come after the others
    float pitch, side;         // the spacing and the size of the squares, in pixels
    float scale;               // pixels for each texel
} PageGrid;

PageGrid page_grid_of(const ImageStore *store, const int32_t viewport[4]);
// Returns a picture whose rectangle is the slot's on the screen. Its other fields are zero.
wisp_picture place_on_grid(PageGrid grid, AtlasSlot slot);

// Fills the list with the view's quads. Returns false if memory runs out.
bool atlas_view_build(QuadList *list, const Atlas *atlas, const int32_t viewport[4]);

#endif
