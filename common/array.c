#include "common/array.h"

#include "common/allocator.h"

#include <stdint.h>
#include <string.h>

bool array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    const size_t grown = MAX(wanted, *capacity + *capacity / 2 + 4);
    if (grown > SIZE_MAX / item_size)
        return false;
    void *block;
    memcpy(&block, items, sizeof block);
    block = memory_resize(block, grown * item_size);
    if (!block)
        return false;
    memcpy(items, &block, sizeof block);
    *capacity = grown;
    return true;
}

void array_close_gap(void *items, size_t *count, size_t index, size_t item_size) {
    char *gap = (char *)items + index * item_size;
    memmove(gap, gap + item_size, (--*count - index) * item_size);
}
