// A stable sort of indices by 32-bit keys.
#ifndef RENDERER_FRONT_SORT_H
#define RENDERER_FRONT_SORT_H

#include "common/array.h"
#include "common/library_names.h"

#include <stdint.h>
#include <string.h>

typedef struct SortItem {
    uint32_t key, index;
} SortItem;

typedef ARRAY(SortItem) SortList;

// Returns a key that sorts in the same order as the float, negative numbers included.
static inline uint32_t sort_key_of(float number) {
    uint32_t bits;
    number += 0.0F; // -0 becomes 0
    memcpy(&bits, &number, sizeof bits);
    return bits & 0x80000000U ? ~bits : bits | 0x80000000U;
}

// Sorts by ascending key, and keeps equal keys in their order. The two lists may swap their
// buffers. Returns false if memory runs out.
bool sort_items(SortList *list, SortList *scratch);

#endif
