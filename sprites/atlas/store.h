// The copies on the pages, shared by content among all images of all sprites.
#ifndef SPRITES_ATLAS_STORE_H
#define SPRITES_ATLAS_STORE_H

#include "sprites/atlas/layout.h"
#include "sprites/atlas/mips.h"
#include "sprites/atlas/upload.h"

typedef struct Copy {
    struct Copy *next; // in its bucket
    Hash key;
    uint64_t bytes;
    uint32_t references;
    uint32_t budgeted_references; // those from sprites under the budget
    bool is_written;
    int32_t columns, rows;
    Slot tiles[]; // row by row; each has a gutter of GRID texels around its part of the copy
} Copy;

typedef struct Store {
    Packer packer;
    PageArray pages;
    int32_t tile_side; // without gutters
    Copy **buckets;    // owned, with their copies
    size_t bucket_count, copy_count;
    uint64_t budgeted_bytes;
} Store;

// A page side of 0 picks the default.
Store store_create(const struct GladGLContext *gl, int32_t page_side);
// Release every copy first.
void store_destroy(Store *store);

// The copy with this content; a new one has slots but is not written. Null when memory runs out.
Copy *store_acquire(Store *store, const CopyLayout *layout, bool budgeted);
// One that has been acquired.
Copy *store_find(const Store *store, Hash key);
void store_release(Store *store, Copy *copy, bool budgeted);

// Grows the texture to hold every slot. False if the driver has no room.
bool store_make_room(Store *store);
// Shrinks a texture that is mostly unused.
void store_give_back_room(Store *store);

// Fills a new copy from the image's mip chain, which must not yet be past the copy's reduction.
bool store_write(Store *store, Copy *copy, const CopyLayout *layout, MipLevel *level);

#endif
