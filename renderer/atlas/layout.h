// Works out how a sprite's image is stored in the atlas. This needs only the image's trimmed
// rectangle and hash, and not its pixels.
//
// An image is stored at one or more levels of detail (LODs). A LOD is the image at one reduction,
// which is the number of times that it is halved, with MIP_LEVELS mip levels. The further LODs of a
// large image continue its mip chain, so the pages need only a few mip levels and the gutters stay
// thin. A large LOD is cut into tiles.
#ifndef RENDERER_ATLAS_LAYOUT_H
#define RENDERER_ATLAS_LAYOUT_H

#include "sprites/data/sprite.h"

enum {
    MIP_LEVELS = 3,
    // The size of one texel of the coarsest mip level. Trimmed rectangles and slots are aligned to
    // it, and it is also the width of the gutter around each slot.
    ATLAS_GRID = 1 << (MIP_LEVELS - 1),
    MAX_HALVINGS = 14, // enough to reduce MAX_SIDE to one texel
    MAX_LODS = 4,
};

// One LOD of an image.
typedef struct AtlasImageLayout {
    uint32_t reduction;
    wisp_rect rect; // the trimmed rectangle at that reduction, widened to ATLAS_GRID
    Hash key;       // equal for LODs whose texels are equal
} AtlasImageLayout;

// Fills `lods`, finest first, and returns their number. That is 0 for an image that is fully
// transparent or is the mirror image of another.
uint32_t layout_lods(const Image *image, bool is_cutout, uint32_t halvings,
                     AtlasImageLayout lods[MAX_LODS]);

// Returns the texels that a rectangle of pixels touches after `reduction` halvings.
wisp_rect reduce_rect(wisp_rect rect, uint32_t reduction);

static inline int32_t tiles_across(int32_t texels, int32_t tile_side) {
    return (texels + tile_side - 1) / tile_side;
}

// Returns the size of a LOD in the atlas, including its gutters and mip levels.
uint64_t atlas_image_bytes(wisp_rect rect, int32_t tile_side);
uint64_t bytes_with_mips(uint64_t texels);

// Returns the size that the sprite would have after that many halvings. Equal LODs count once.
uint64_t sprite_bytes(const Sprite *sprite, uint32_t halvings, int32_t tile_side);

#endif
