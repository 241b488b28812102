// An OpenGL 3.3 context with no window to see. On Linux it comes from EGL, and needs no display
// server. Elsewhere it belongs to a hidden window.
#ifndef ENGINE_PLATFORM_HEADLESS_H
#define ENGINE_PLATFORM_HEADLESS_H

#include "engine/platform/gl_profile.h"

#include <wisp/renderer.h>

typedef struct HeadlessContext {
    void *owner; // the EGL display, or the window
    void *context;
} HeadlessContext;

// Makes a context and leaves it current. It uses a GPU if there is one, and otherwise the software
// renderer. False if neither offers the profile.
bool headless_open(HeadlessContext *headless, GlProfile profile);
// Accepts a zeroed context.
void headless_close(HeadlessContext *headless);
bool headless_make_current(const HeadlessContext *headless);
// Leaves the calling thread with no context.
void headless_release(const HeadlessContext *headless);
// Makes a core context that shares objects with the current one, `other`, which stays current.
bool headless_open_shared(HeadlessContext *headless, const HeadlessContext *other);

// Says why no context of any version could be made, and what to do.
const char *headless_advice(void);

// Looks up an OpenGL function. It can serve as wisp_renderer_desc.load_gl.
wisp_gl_function headless_load_gl(void *user, const char *name);

#endif
