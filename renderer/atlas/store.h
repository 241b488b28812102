// The store owns the images on the atlas pages. It finds them by content and counts their
// references, so that equal images of any sprites are stored once.
#ifndef RENDERER_ATLAS_STORE_H
#define RENDERER_ATLAS_STORE_H

#include "common/index.h"
#include "renderer/atlas/layout.h"
#include "renderer/atlas/mips.h"
#include "renderer/atlas/outline.h"
#include "renderer/atlas/page_array.h"

// One LOD of an image, as it is stored on the pages.
typedef struct AtlasImage {
    Hash key;
    uint64_t bytes;
    uint32_t references;
    uint32_t budgeted_references; // the references from sprites that count toward the budget
    bool is_written;
    TexelBounds
        // The bounds of each mip level together with all finer ones, in texels of level 0.
        texel_bounds[MIP_LEVELS];
    int32_t tile_side; // the largest tile, in texels, without its gutters
    int32_t columns, rows;
    AtlasSlot tiles[]; // row by row; each slot includes a gutter of ATLAS_GRID texels
} AtlasImage;

typedef struct ImageStore {
    ShelfPacker packer;
    PageArray pages, compressed_pages; // both have the same side
    int32_t tile_side;                 // the largest tile, in texels, without its gutters
    ARRAY(AtlasImage *) images;        // owned, in no particular order
    Index index;                       // finds `images` by their keys
    uint64_t budgeted_bytes;           // the sum over the images that have a budgeted reference
    // The size of all images once every waiting sprite is uploaded. It lets the texture grow once
    // instead of many times.
    uint64_t expected_bytes;
    ARRAY(Rgba) staging; // a buffer for the rows being uploaded
} ImageStore;

// A `page_side` of 0 picks the default.
ImageStore store_create(const struct GladGLContext *gl, int32_t page_side);
// Every image must have been released.
void store_destroy(ImageStore *store);

// Returns a new reference to the image with this layout's key, or null if memory runs out. An image
// that was not in the store has slots but no texels yet.
AtlasImage *store_acquire(ImageStore *store, const AtlasImageLayout *layout, bool budgeted);
void store_release(ImageStore *store, AtlasImage *image, bool budgeted);

// Grows the texture until it holds every slot. It fails if the driver has no memory.
UploadStatus store_grow(ImageStore *store, UploadBudget *upload_budget);
// Shrinks the texture if a third of it is unused, and grows it if less than `spare` bytes are free.
// Returns false if the driver has no room for that many.
bool store_fit(ImageStore *store, uint64_t spare);

// The next row of an image to write. A zeroed cursor is at the start.
typedef struct WriteCursor {
    int32_t level, tile, row;
} WriteCursor;

// Writes a new image's texels from a mip chain, which must not be past the layout's reduction yet.
UploadStatus store_write(ImageStore *store, AtlasImage *image, const AtlasImageLayout *layout,
                         MipLevel *level, WriteCursor *cursor, UploadBudget *upload_budget);

#endif
