// The store owns the images on the atlas pages. It finds them by content and counts their
// references, so that equal images of any sprites are stored once.
#ifndef RENDERER_ATLAS_STORE_H
#define RENDERER_ATLAS_STORE_H

#include "common/index.h"
#include "renderer/atlas/page_array.h"
#include "renderer/atlas/texels.h"

// One LOD of an image, as it is stored on the pages.
typedef struct AtlasImage {
    Hash key;
    uint64_t bytes;
    uint32_t references;
    uint32_t budgeted_references; // the references from sprites that count toward the budget
    bool is_written, is_compressed;
    LodBounds bounds;
    int32_t tile_side; // the largest tile, in texels, without its gutters
    int32_t columns, rows;
    // Row by row. Each slot has a gutter of ATLAS_GRID texels, and a compressed one has padding
    // beyond that on its right and at its bottom.
    AtlasSlot tiles[];
} AtlasImage;

typedef struct ImageStore {
    PageArray pages, compressed_pages; // both have the same side
    ARRAY(AtlasImage *) images;        // owned, in no particular order
    Index index;                       // finds `images` by their keys
    uint64_t budgeted_bytes;           // the sum over the images that have a budgeted reference
} ImageStore;

// A `page_side` of 0 picks the default.
ImageStore store_create(TextureAllocator *allocator, int32_t page_side);
// Every image must have been released.
void store_destroy(ImageStore *store);

static inline PageArray *store_pages(ImageStore *store, bool is_compressed) {
    return is_compressed ? &store->compressed_pages : &store->pages;
}

static inline uint64_t store_allocated_bytes(const ImageStore *store) {
    return page_array_bytes(&store->pages) + page_array_bytes(&store->compressed_pages);
}

// Whether the driver and the size of the pages allow compression.
bool store_can_compress(const ImageStore *store);

// Returns null unless the store has an image with that key. It may have no texels yet.
AtlasImage *store_find(const ImageStore *store, Hash key);
// Returns a new reference to the image with this layout's key, or null if memory runs out. An image
// that was not in the store has slots but no texels yet. The reference is not budgeted.
AtlasImage *store_acquire(ImageStore *store, const AtlasImageLayout *layout);
void store_retain(ImageStore *store, AtlasImage *image, bool budgeted);
void store_release(ImageStore *store, AtlasImage *image, bool budgeted);

// The next row of an image to write. A zeroed cursor is at the start.
typedef struct WriteCursor {
    int32_t level, tile, row;
    size_t position; // of that row, among the LOD's texels
} WriteCursor;

// Writes a new image from its LOD's data. The texture must already hold its slots.
UploadStatus store_write(ImageStore *store, AtlasImage *image, const uint8_t *data,
                         WriteCursor *cursor, UploadBudget *upload_budget);

#endif
