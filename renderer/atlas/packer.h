// Finds room on square pages and takes it back: rows of shelves, each holding slots of like height.
#ifndef RENDERER_ATLAS_PACKER_H
#define RENDERER_ATLAS_PACKER_H

#include "common/array.h"

#include <stdint.h>

typedef struct FreeSpan {
    int32_t start, length;
} FreeSpan;

// The free parts of a line, in order, none touching.
typedef ARRAY(FreeSpan) FreeSpans;

typedef struct PackerShelf {
    int32_t y, height;
    FreeSpans columns;
} PackerShelf;

typedef struct SlotSize {
    int32_t width, height;
} SlotSize;

enum { MAX_FAILED_SIZES = 8 };

typedef struct PackerPage {
    FreeSpans rows;
    ARRAY(PackerShelf) shelves;
    // The smallest sizes that found no room since a slot was last freed, so that full pages are
    // passed over quickly.
    SlotSize failed_sizes[MAX_FAILED_SIZES];
    size_t failed_size_count;
} PackerPage;

// Set `side` and zero the rest to begin.
typedef struct ShelfPacker {
    int32_t side;
    ARRAY(PackerPage) pages; // the last one is never empty
} ShelfPacker;

typedef struct AtlasSlot {
    uint16_t page, x, y, width, height;
} AtlasSlot;

// Uses the earliest page that it can, so that the last ones drain. False when memory runs out.
bool packer_add(ShelfPacker *packer, int32_t width, int32_t height, AtlasSlot *slot);
void packer_remove(ShelfPacker *packer, AtlasSlot slot);
// Returns true if the slot lies within one shelf and none of it counts as free.
bool packer_is_allocated(const ShelfPacker *packer, AtlasSlot slot);
// Where the page's lowest shelf ends; 0 for a page that is not there.
int32_t packer_rows_used(const ShelfPacker *packer, size_t page);
void packer_free(ShelfPacker *packer);

#endif
