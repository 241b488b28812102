// A shelf packer that allocates and frees rectangles on square pages. A shelf is a horizontal strip
// of a page that holds slots of similar height.
#ifndef RENDERER_ATLAS_PACKER_H
#define RENDERER_ATLAS_PACKER_H

#include "common/array.h"
#include "common/library_names.h"

#include <stdint.h>

typedef struct FreeSpan {
    int32_t start, length;
} FreeSpan;

// The free parts of a row or column, in ascending order. Adjacent parts are merged.
typedef ARRAY(FreeSpan) FreeSpans;

typedef struct PackerShelf {
    int32_t y, height;
    FreeSpans columns;
} PackerShelf;

typedef struct SlotSize {
    int32_t width, height;
} SlotSize;

enum { MAX_FAILED_SIZES = 8, MAX_PACKER_PAGES = 2048 };

typedef struct PackerPage {
    FreeSpans rows;
    ARRAY(PackerShelf) shelves;
    // The smallest sizes that failed to fit since a slot was last freed. They let a search skip a
    // full page quickly.
    SlotSize failed_sizes[MAX_FAILED_SIZES];
    size_t failed_size_count;
} PackerPage;

// To begin, set `side` and zero the rest.
typedef struct ShelfPacker {
    int32_t side;
    ARRAY(PackerPage) pages; // the last page is never empty
} ShelfPacker;

// An allocated rectangle, in texels.
typedef struct AtlasSlot {
    uint16_t page, x, y, width, height;
} AtlasSlot;

// Allocates a slot on the first page that has room, so that the last pages tend to become empty.
// Returns false if memory or pages run out.
bool packer_add(ShelfPacker *packer, int32_t width, int32_t height, AtlasSlot *slot);
void packer_remove(ShelfPacker *packer, AtlasSlot slot);
// Returns true if the slot lies within one shelf and none of it counts as free.
bool packer_is_allocated(const ShelfPacker *packer, AtlasSlot slot);
// Returns the bottom of the page's last shelf, or 0 if there is no such page.
int32_t packer_rows_used(const ShelfPacker *packer, size_t page);
void packer_free(ShelfPacker *packer);

#endif
