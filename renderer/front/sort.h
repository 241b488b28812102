// Ordering sprites by packed keys.
#ifndef RENDERER_FRONT_SORT_H
#define RENDERER_FRONT_SORT_H

#include "common/array.h"

#include <stdint.h>
#include <string.h>

typedef struct SortItem {
    uint32_t key, index;
} SortItem;

typedef ARRAY(SortItem) SortList;

// A key that rises with the number, negative ones included.
static inline uint32_t sort_key_of(float number) {
    uint32_t bits;
    number += 0.0F; // -0 becomes 0
    memcpy(&bits, &number, sizeof bits);
    return bits & 0x80000000U ? ~bits : bits | 0x80000000U;
}

// By rising key; equal keys keep their order. The two lists may trade their memory. False
// when that runs out.
bool sort_items(SortList *list, SortList *scratch);

#endif
