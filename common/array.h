// common/ holds the plumbing that the library and the engine share: arrays, the hash table,
// strings, byte readers and writers, and JSON. It knows nothing of sprites, and each side links its
// own copy.
//
// This header has growable arrays. A zeroed array is empty, and free(array.items) disposes of one.
#ifndef COMMON_ARRAY_H
#define COMMON_ARRAY_H

#include "common/common_names.h"

#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(fixed) (sizeof(fixed) / sizeof((fixed)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)

#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

// Both return false when memory runs out, and leave the array as it was.
#define ARRAY_RESERVE(array, wanted)                                                               \
    ((wanted) <= (array).capacity ||                                                               \
     array_grow(&(array).items, &(array).capacity, (wanted), sizeof *(array).items))
#define ARRAY_PUSH(array, ...)                                                                     \
    (ARRAY_RESERVE(array, (array).count + 1) &&                                                    \
     ((array).items[(array).count] = (__VA_ARGS__), ++(array).count))

// Removes one item, and keeps the others in order.
#define ARRAY_REMOVE(array, index)                                                                 \
    array_close_gap((array).items, &(array).count, (index), sizeof *(array).items)

// The macros above call these. For array_grow, `items` is the address of the array's pointer.
bool array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size);
void array_close_gap(void *items, size_t *count, size_t index, size_t item_size);

#endif
