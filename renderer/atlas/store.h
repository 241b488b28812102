// The copies on the pages, shared by content among all images of all sprites.
#ifndef RENDERER_ATLAS_STORE_H
#define RENDERER_ATLAS_STORE_H

#include "common/index.h"
#include "renderer/atlas/layout.h"
#include "renderer/atlas/mips.h"
#include "renderer/atlas/outline.h"
#include "renderer/atlas/page_array.h"

typedef struct AtlasImage {
    Hash key;
    uint64_t bytes;
    uint32_t references;
    uint32_t budgeted_references; // those from sprites under the budget
    bool is_written;
    TexelBounds
        texel_bounds[MIP_LEVELS]; // of each level and the finer ones, in the copy's finest texels
    int32_t columns, rows;
    AtlasSlot
        tiles[]; // row by row; each has a gutter of ATLAS_GRID texels around its part of the copy
} AtlasImage;

typedef struct ImageStore {
    ShelfPacker packer;
    PageArray pages;
    int32_t tile_side;          // without gutters
    ARRAY(AtlasImage *) images; // owned, in no particular order
    Index index;                // finds `images` by their keys
    uint64_t budgeted_bytes;    // the sum over the images that have a budgeted reference
    // The size of all images once every waiting sprite is uploaded. It lets the texture grow once
    // instead of many times.
    uint64_t expected_bytes;
    ARRAY(Rgba) staging; // texels on their way to the pages
} ImageStore;

// A page side of 0 picks the default.
ImageStore store_create(const struct GladGLContext *gl, int32_t page_side);
// Release every copy first.
void store_destroy(ImageStore *store);

// The copy with this content; a new one has slots but is not written. Null when memory runs out.
AtlasImage *store_acquire(ImageStore *store, const AtlasImageLayout *layout, bool budgeted);
void store_release(ImageStore *store, AtlasImage *image, bool budgeted);

// Grows the texture to hold every slot. It fails if the driver has no room.
UploadStatus store_grow(ImageStore *store, UploadBudget *upload_budget);
// Resizes a texture that is mostly unused, or that has under `spare` bytes free.
void store_fit(ImageStore *store, uint64_t spare);

// How far a copy is written. Zero is not begun.
typedef struct WriteCursor {
    int32_t level, tile, row;
} WriteCursor;

// Fills a new copy from the image's mip chain, which must not yet be past the copy's reduction.
UploadStatus store_write(ImageStore *store, AtlasImage *image, const AtlasImageLayout *layout,
                         MipLevel *level, WriteCursor *cursor, UploadBudget *upload_budget);

#endif
