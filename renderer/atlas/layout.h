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
    BLOCK_SIDE = 4, // of a BC3 block, in texels
    BLOCK_BYTES = 16,
    // A compressed slot is padded to this, so that it is whole blocks at every mip level.
    COMPRESSED_GRID = ATLAS_GRID * BLOCK_SIDE,
    // Four images of 256 pixels fit side by side on a page of this size, compressed or not. A page
    // takes about 6 MB, so the unused part of the last one wastes little.
    DEFAULT_PAGE_SIDE = 1088,
};

// What a sprite gives up to take less memory. A zeroed one is the sprite as it is.
typedef struct Quality {
    uint32_t halvings;
    bool is_compressed;
} Quality;

static inline bool quality_equal(Quality a, Quality b) {
    return a.halvings == b.halvings && a.is_compressed == b.is_compressed;
}

// All that a sprite's layout depends on, besides the sprite.
typedef struct LayoutRules {
    Quality quality;
    int32_t page_side;
} LayoutRules;

// One LOD of an image.
typedef struct AtlasImageLayout {
    uint32_t reduction;
    bool is_compressed;
    wisp_rect rect;    // the trimmed rectangle at that reduction, widened to ATLAS_GRID
    int32_t tile_side; // the largest tile, in texels, without its gutters
    int32_t columns, rows;
    Hash key; // equal for LODs whose texels are equal
} AtlasImageLayout;

static inline bool sprite_is_cutout(const Sprite *sprite) {
    return sprite->info.blend == WISP_BLEND_ALPHA_TEST;
}

// Returns a hash that is equal for sprites whose texels are equal at every quality.
Hash sprite_texel_key(const Sprite *sprite);

// Fills `lods`, finest first, and returns their number. That is 0 for an image that is fully
// transparent or is the mirror image of another. Images are numbered as for stored_image.
uint32_t layout_lods(const Sprite *sprite, size_t image, LayoutRules rules,
                     AtlasImageLayout lods[MAX_LODS]);

// Returns the texels of the LOD that a tile's slot holds, with its gutters and padding. Tiles are
// numbered row by row.
wisp_rect layout_tile(const AtlasImageLayout *layout, int32_t tile);

// Returns the texels that a rectangle of pixels touches after `reduction` halvings.
wisp_rect reduce_rect(wisp_rect rect, uint32_t reduction);

static inline uint64_t texel_bytes(uint64_t texels, bool is_compressed) {
    return is_compressed ? texels * BLOCK_BYTES / BLOCK_SIDE / BLOCK_SIDE : texels * sizeof(Rgba);
}

uint64_t bytes_with_mips(uint64_t texels, bool is_compressed);
// Returns the size of a LOD in the atlas, including its gutters and mip levels.
uint64_t layout_bytes(const AtlasImageLayout *layout);

typedef struct SpriteLod {
    AtlasImageLayout layout;
    uint32_t image; // the first one that has this LOD
} SpriteLod;

typedef ARRAY(SpriteLod) SpriteLods;

// Lists each of the sprite's different LODs once, in the order of the images. Returns false if
// memory runs out. Free the list either way.
bool layout_sprite(const Sprite *sprite, LayoutRules rules, SpriteLods *lods);
// Returns the size that the sprite would have in the atlas. Equal LODs count once.
uint64_t sprite_bytes(const Sprite *sprite, LayoutRules rules);

#endif
