// The copies on the pages, shared by content among all images of all sprites.
#ifndef RENDERER_ATLAS_STORE_H
#define RENDERER_ATLAS_STORE_H

#include "renderer/atlas/layout.h"
#include "renderer/atlas/mips.h"
#include "renderer/atlas/outline.h"
#include "renderer/atlas/upload.h"

typedef struct Copy {
    struct Copy *next; // in its bucket
    Hash key;
    uint64_t bytes;
    uint32_t references;
    uint32_t budgeted_references; // those from sprites under the budget
    bool is_written;
    Hull hulls[MIP_LEVELS]; // of each level and the finer ones, in the copy's finest texels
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
    uint64_t
        expected_bytes; // of all copies once the waiting sprites are in, so that it grows only once
    ARRAY(Rgba) staging; // texels on their way to the pages
} Store;

// A page side of 0 picks the default.
Store store_create(const struct GladGLContext *gl, int32_t page_side);
// Release every copy first.
void store_destroy(Store *store);

// The copy with this content; a new one has slots but is not written. Null when memory runs out.
Copy *store_acquire(Store *store, const CopyLayout *layout, bool budgeted);
void store_release(Store *store, Copy *copy, bool budgeted);

// Grows the texture to hold every slot. It fails if the driver has no room.
Progress store_make_room(Store *store, Allowance *allowance);
// Resizes a texture that is mostly unused, or that has under `spare` bytes free.
void store_fit(Store *store, uint64_t spare);

// How far a copy is written. Zero is not begun.
typedef struct WriteMark {
    int32_t level, tile, row;
} WriteMark;

// Fills a new copy from the image's mip chain, which must not yet be past the copy's reduction.
Progress store_write(Store *store, Copy *copy, const CopyLayout *layout, MipLevel *level,
                     WriteMark *mark, Allowance *allowance);

#endif
