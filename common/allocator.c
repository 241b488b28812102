#define DEFINES_ALLOCATOR
#include "common/allocator.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// The library's one variable of the process. Its functions are null for the C library's.
static wisp_allocator host_allocator;

void memory_use_allocator(const wisp_allocator *allocator) {
    host_allocator = allocator ? *allocator : (wisp_allocator){0};
}

bool memory_is_hosts(void) {
    return host_allocator.allocate;
}

static void *or_no_memory(void *block) {
    if (!block)
        errno = ENOMEM;
    return block;
}

void *memory_allocate(size_t size) {
    return memory_is_hosts()
               ? or_no_memory(host_allocator.allocate(host_allocator.user, size ? size : 1))
               : malloc(size);
}

void *memory_zeroed(size_t count, size_t size) {
    if (!memory_is_hosts())
        return calloc(count, size);
    void *block =
        size == 0 || count <= SIZE_MAX / size ? memory_allocate(count * size) : or_no_memory(NULL);
    return block ? memset(block, 0, count * size) : NULL;
}

void *memory_resize(void *block, size_t size) {
    if (!memory_is_hosts())
        return realloc(block, size);
    return block ? or_no_memory(host_allocator.resize(host_allocator.user, block, size ? size : 1))
                 : memory_allocate(size);
}

void memory_free(void *block) {
    if (!memory_is_hosts())
        free(block);
    else if (block)
        host_allocator.release(host_allocator.user, block);
}
