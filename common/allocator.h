// All memory that the library asks for itself comes from here, so that a host can supply it. The
// program never does, so it may free() what common/ returns.
#ifndef COMMON_ALLOCATOR_H
#define COMMON_ALLOCATOR_H

#include "common/common_names.h"

#include <wisp/core.h>

// These behave as malloc, calloc, realloc and free do, down to errno.
void *memory_allocate(size_t size);
void *memory_zeroed(size_t count, size_t size);
void *memory_resize(void *block, size_t size);
void memory_free(void *block);

// Null goes back to the C library's.
void memory_use_allocator(const wisp_allocator *allocator);
bool memory_is_hosts(void);

// The analyzer finds leaks only among the functions that it knows.
#if defined(__clang_analyzer__) && !defined(DEFINES_ALLOCATOR)
#include <stdlib.h>
#undef memory_allocate
#undef memory_zeroed
#undef memory_resize
#undef memory_free
#define memory_allocate malloc
#define memory_zeroed calloc
#define memory_resize realloc
#define memory_free free
#endif

#endif
