// A host that leaves rubbish in `reserved` is told so now, and not when that space gets a meaning.
#ifndef RENDERER_RESERVED_H
#define RENDERER_RESERVED_H

#include <stdbool.h>
#include <stddef.h>

#define IS_ZERO(field) are_zero_bytes(&(field), sizeof(field))

static inline bool are_zero_bytes(const void *bytes, size_t size) {
    while (size > 0 && ((const char *)bytes)[size - 1] == 0)
        size--;
    return size == 0;
}

#endif
