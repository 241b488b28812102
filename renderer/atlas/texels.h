// Makes the texels of a sprite's LODs in main memory, exactly as they go onto the pages. It needs
// no OpenGL, so any thread can do it.
#ifndef RENDERER_ATLAS_TEXELS_H
#define RENDERER_ATLAS_TEXELS_H

#include "renderer/atlas/layout.h"
#include "renderer/atlas/mips.h"
#include "renderer/atlas/outline.h"

// The bounds of each mip level of a LOD together with all finer ones, in texels of level 0.
typedef struct LodBounds {
    TexelBounds levels[MIP_LEVELS];
} LodBounds;

// The data of a LOD is its LodBounds, and then each mip level of its tiles in turn.
static inline size_t lod_data_bytes(const AtlasImageLayout *layout) {
    return sizeof(LodBounds) + (size_t)layout_bytes(layout);
}

// Whether the bounds at the start of a LOD's data lie within the LOD.
bool lod_data_is_valid(const AtlasImageLayout *layout, const uint8_t *data);

// How far the data of one image's LODs has been made. A zeroed one is at the start.
typedef struct TexelMaker {
    size_t lod;
    int32_t level, tile;
    size_t position; // how many bytes of the image's data have been written
    LodBounds bounds;
    MipLevel mips;
    ARRAY(Rgba) uncompressed; // one level of one tile
} TexelMaker;

// Writes the data of an image's LODs to `out`, which must be aligned as for an integer. It fails if
// memory runs out.
UploadStatus texel_maker_continue(TexelMaker *maker, const Image *image, bool is_cutout,
                                  const SpriteLod *lods, size_t count, uint8_t *out,
                                  UploadBudget *upload_budget);
// Leaves the maker at the start.
void texel_maker_reset(TexelMaker *maker);

// Returns about how much of an upload budget it takes to make that many bytes of data.
uint64_t texel_making_cost(uint64_t bytes, bool is_compressed);

#endif
