#include "engine/platform/gl_debug.h"

#include <glad/gl.h>
#include <stdio.h>
#include <stdlib.h>

bool gl_debug_is_wanted(void) {
    const char *value = getenv("WISP_GL_DEBUG");
    return value && text_equal_nocase(value, "1");
}

static void GLAD_API_PTR stop_at_error(GLenum source, GLenum type, GLuint id, GLenum severity,
                                       GLsizei length, const GLchar *message, const void *user) {
    (void)id, (void)severity, (void)length, (void)user;
    // A shader that is being edited often fails to compile, and the library reports that itself.
    if (source == GL_DEBUG_SOURCE_SHADER_COMPILER ||
        (type != GL_DEBUG_TYPE_ERROR && type != GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR))
        return;
    fprintf(stderr, "wisp: OpenGL error: %s\n", message);
    abort();
}

void gl_debug_start(Log *log) {
    if (!GLAD_GL_KHR_debug) {
        log_warning(log, "WISP_GL_DEBUG does nothing, as the driver lacks GL_KHR_debug");
        return;
    }
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_TRUE);
    glDebugMessageCallback(stop_at_error, NULL);
}
