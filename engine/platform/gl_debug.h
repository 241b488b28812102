// WISP_GL_DEBUG=1 in the environment makes every OpenGL error fatal. The tests run that way.
#ifndef ENGINE_PLATFORM_GL_DEBUG_H
#define ENGINE_PLATFORM_GL_DEBUG_H

#include "engine/base/log.h"

bool gl_debug_is_wanted(void);

// From now on an error in the current context is printed, and aborts inside the call that made it,
// where a debugger can see it. Warns if the driver cannot do that.
void gl_debug_start(Log *log);

#endif
