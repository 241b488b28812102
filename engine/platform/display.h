// Where frames go: a window, or an offscreen picture in a headless run.
#ifndef ENGINE_PLATFORM_DISPLAY_H
#define ENGINE_PLATFORM_DISPLAY_H

#include "engine/base/flags.h"
#include "engine/base/log.h"
#include "engine/platform/egl.h"
#include "engine/platform/offscreen.h"

#include <SDL_video.h>

typedef struct Display {
    int32_t width, height; // pixels
    wisp_gl_function (*load_gl)(void *user, const char *name);
    SDL_Window *window; // null in a headless run
    SDL_GLContext context;
    bool vsync;
    EglContext egl;
    Offscreen target;
} Display;

// Leaves an OpenGL context current. A failure is logged; close the display either way.
bool display_open(Display *display, const Flags *flags, Log *log);
void display_close(Display *display);

// Binds the display's framebuffer and allows writes to it. That is all of the OpenGL state that the
// program relies on, and the renderer restores none.
void display_reset_state(const Display *display);
// Resets the state, and updates `width` and `height` from the window.
void display_begin_frame(Display *display);
void display_present(const Display *display);
void display_set_vsync(Display *display, bool vsync);

// Seconds of real time since some fixed moment. This clock never runs backwards.
double real_seconds(void);

#endif
