// The library's own copy of glad's loader, which the build generates as one header.
#include "common/allocator.h"
#include "common/library_names.h"

#include <stdlib.h>

#ifndef __clang_analyzer__
#define GLAD_GL_IMPLEMENTATION
#define malloc memory_allocate
#define free memory_free
#endif
#include <glad/gl.h>
