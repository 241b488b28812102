// The library's own copy of glad's loader, which the build generates as one header.
#include "common/library_names.h"

#ifndef __clang_analyzer__
#define GLAD_GL_IMPLEMENTATION
#endif
#include <glad/gl.h>
