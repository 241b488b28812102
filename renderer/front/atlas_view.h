// Showing the atlas's pages on the screen.
#ifndef RENDERER_FRONT_ATLAS_VIEW_H
#define RENDERER_FRONT_ATLAS_VIEW_H

#include "renderer/front/screen.h"

// Where the pages go: a grid of squares.
typedef struct PageGrid {
    uint32_t columns;
    float pitch, side; // in pixels
    float scale;       // pixels for each texel
} PageGrid;

PageGrid page_grid_of(const ImageStore *store, const int32_t viewport[4]);
// Only the picture's rectangle is set.
wisp_picture place_on_grid(PageGrid grid, AtlasSlot slot);

// False when memory runs out.
bool atlas_view_build(QuadList *list, const Atlas *atlas, const int32_t viewport[4]);

#endif
