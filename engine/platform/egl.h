// An OpenGL 3.3 context with no window and no display server.
#ifndef ENGINE_PLATFORM_EGL_H
#define ENGINE_PLATFORM_EGL_H

#include <wisp/renderer.h>

typedef struct EglContext {
    void *display, *context;
} EglContext;

typedef enum GlProfile {
    PROFILE_CORE,
    PROFILE_CORE_DEBUG, // only such a context is bound to report its errors
    PROFILE_COMPATIBILITY,
    PROFILE_ANY, // of any version, to find out what a driver without 3.3 does have
} GlProfile;

// Makes a context and leaves it current. It uses a GPU if there is one, and otherwise the software
// renderer. False if neither offers the profile.
bool egl_open(EglContext *egl, GlProfile profile);
void egl_close(EglContext *egl);

// Looks up an OpenGL function. It can serve as wisp_renderer_desc.load_gl.
wisp_gl_function egl_load_gl(void *user, const char *name);

#endif
