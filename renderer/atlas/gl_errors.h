// Reading OpenGL's error flags, which is the only way to learn that an allocation failed.
#ifndef RENDERER_ATLAS_GL_ERRORS_H
#define RENDERER_ATLAS_GL_ERRORS_H

#include "common/library_names.h"

#include <stdbool.h>

struct GladGLContext;

// Clears every pending OpenGL error, including the host's. Returns true if there was one.
bool gl_take_errors(const struct GladGLContext *gl);

#endif
