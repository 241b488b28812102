// How an image is laid out in the atlas, worked out from its trim alone, without pixels.
//
// An image is stored as one or more copies. A copy is the image at one reduction (halved that many
// times) with MIP_LEVELS levels. A large image has further copies that carry on its mip chain, so
// that pages need only a few levels and gutters stay thin. A large copy is cut into tiles.
#ifndef RENDERER_ATLAS_LAYOUT_H
#define RENDERER_ATLAS_LAYOUT_H

#include "sprites/data/sprite.h"

enum {
    MIP_LEVELS = 3,
    // One texel of the coarsest level. Trims and slots align to it, and it is the gutter's width.
    ATLAS_GRID = 1 << (MIP_LEVELS - 1),
    MAX_HALVINGS = 14, // takes MAX_SIDE down to one texel
    MAX_LODS = 4,
};

typedef struct AtlasImageLayout {
    uint32_t reduction;
    wisp_rect rect; // the trim in texels of that reduction, widened to the canvas's grid
    Hash key;       // equal for copies whose texels are equal
} AtlasImageLayout;

// Returns how many copies the image needs, finest first; none if it is clear or a mirror.
uint32_t layout_lods(const Image *image, bool is_cutout, uint32_t halvings,
                     AtlasImageLayout lods[MAX_LODS]);

// The texels that a rectangle of pixels touches at a reduction.
wisp_rect reduce_rect(wisp_rect rect, uint32_t reduction);

static inline int32_t tiles_across(int32_t texels, int32_t tile_side) {
    return (texels + tile_side - 1) / tile_side;
}

// With gutters and mips.
uint64_t atlas_image_bytes(wisp_rect rect, int32_t tile_side);
uint64_t bytes_with_mips(uint64_t texels);

// What a sprite would take at some halvings, equal copies counted once.
uint64_t sprite_bytes(const Sprite *sprite, uint32_t halvings, int32_t tile_side);

#endif
