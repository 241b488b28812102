// Where frames go: a window, or an offscreen picture in a headless run.
#ifndef ENGINE_PLATFORM_DISPLAY_H
#define ENGINE_PLATFORM_DISPLAY_H

#include "engine/base/flags.h"
#include "engine/base/log.h"
#include "engine/platform/headless.h"
#include "engine/platform/offscreen.h"

#include <SDL_video.h>

typedef struct Display {
    int32_t width, height; // pixels
    wisp_gl_function (*load_gl)(void *user, const char *name);
    SDL_Window *window; // null in a headless run
    SDL_GLContext context;
    SDL_GLContext shared_context; // for a worker; null unless a software renderer draws the window
    bool vsync;
    HeadlessContext headless;
    Offscreen target;
} Display;

// Leaves an OpenGL context current. A failure is logged; close the display either way.
bool display_open(Display *display, const Flags *flags, Log *log);
void display_close(Display *display);
// Serves as wisp_renderer_desc.use_shared_context, if the display has one.
bool display_use_shared_context(void *display, bool is_current);

// Binds the display's framebuffer and allows writes to it. That is all of the OpenGL state that the
// program relies on, and the renderer restores none.
void display_reset_state(const Display *display);
// Resets the state, and updates `width` and `height` from the window.
void display_begin_frame(Display *display);
// Returns how many pixels one unit of the window's mouse coordinates is.
float display_pixel_density(const Display *display);
void display_present(const Display *display);
void display_set_vsync(Display *display, bool vsync);

// Where the driver ignores vsync, this pause keeps an idle window from using a whole core. It ends
// well before the screen's next refresh, so it costs no frames where vsync works. `frame_seconds`
// is how long the frame has taken, and a rate of 0 Hz is an unknown one.
uint32_t idle_milliseconds(double frame_seconds, int32_t refresh_hz);
// Sleeps for that long if vsync is on.
void display_idle(const Display *display, double frame_seconds);

// Seconds of real time since some fixed moment. This clock never runs backwards.
double real_seconds(void);

#endif
