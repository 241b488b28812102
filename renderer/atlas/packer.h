// Finds room on square pages and takes it back: rows of shelves, each holding slots of like height.
#ifndef RENDERER_ATLAS_PACKER_H
#define RENDERER_ATLAS_PACKER_H

#include "common/array.h"

#include <stdint.h>

typedef struct Span {
    int32_t start, length;
} Span;

// The free parts of a line, in order, none touching.
typedef ARRAY(Span) FreeSpans;

typedef struct Shelf {
    int32_t y, height;
    FreeSpans columns;
} Shelf;

typedef struct Size {
    int32_t width, height;
} Size;

enum { MOST_REFUSALS = 8 };

typedef struct Page {
    FreeSpans rows;
    ARRAY(Shelf) shelves;
    // The smallest sizes that found no room since a slot was last freed, so that full pages are
    // passed over quickly.
    Size refusals[MOST_REFUSALS];
    size_t refusal_count;
} Page;

// Set `side` and zero the rest to begin.
typedef struct Packer {
    int32_t side;
    ARRAY(Page) pages; // the last one is never empty
} Packer;

typedef struct Slot {
    uint16_t page, x, y, width, height;
} Slot;

// Uses the earliest page that it can, so that the last ones drain. False when memory runs out.
bool packer_add(Packer *packer, int32_t width, int32_t height, Slot *slot);
void packer_remove(Packer *packer, Slot slot);
// Where the page's lowest shelf ends; 0 for a page that is not there.
int32_t packer_rows_used(const Packer *packer, size_t page);
void packer_free(Packer *packer);

#endif
