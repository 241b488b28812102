#include "engine/platform/display.h"

#include <SDL.h>
#include <glad/gl.h>

static wisp_gl_function window_load_gl(void *user, const char *name) {
    (void)user;
    return (wisp_gl_function)SDL_GL_GetProcAddress(name);
}

// With no display server, SDL settles for a driver whose windows nobody can see.
static bool is_invisible_driver(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return !getenv("SDL_VIDEODRIVER") &&
           (text_equal(driver, "offscreen") || text_equal(driver, "dummy"));
}

static bool open_window(Display *display, const Flags *flags, Log *log) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || is_invisible_driver())
        return log_error(log, "cannot open a window: there is no display; -headless needs none");
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    display->window = SDL_CreateWindow(
        "wisp", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, flags->width, flags->height,
        SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
            (flags->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0));
    if (!display->window)
        return log_error(log, "cannot open a window: %s", SDL_GetError());
    display->context = SDL_GL_CreateContext(display->window);
    if (!display->context || !gladLoadGLUserPtr(window_load_gl, NULL))
        return log_error(log, "cannot get OpenGL 3.3: %s", SDL_GetError());
    display->load_gl = window_load_gl;
    SDL_GL_SetSwapInterval(0);
    display_begin_frame(display);
    return true;
}

static bool open_headless(Display *display, Log *log) {
    if (!egl_open(&display->egl, PROFILE_CORE) || !gladLoadGLUserPtr(egl_load_gl, NULL))
        return log_error(log, "cannot get OpenGL 3.3 through EGL; is a driver such as Mesa's "
                              "(libegl-mesa0, libgl1-mesa-dri) installed?");
    display->load_gl = egl_load_gl;
    return offscreen_create(&display->target, display->width, display->height, 0) ||
           log_error(log, "the driver has no room for a picture of %dx%d", display->width,
                     display->height);
}

bool display_open(Display *display, const Flags *flags, Log *log) {
    *display = (Display){.width = flags->width, .height = flags->height};
    return flags->headless ? open_headless(display, log) : open_window(display, flags, log);
}

void display_close(Display *display) {
    offscreen_destroy(&display->target);
    egl_close(&display->egl);
    if (display->context)
        SDL_GL_DeleteContext(display->context);
    if (display->window)
        SDL_DestroyWindow(display->window);
    SDL_Quit();
}

void display_begin_frame(Display *display) {
    if (!display->window)
        return;
    int width, height;
    SDL_GL_GetDrawableSize(display->window, &width, &height);
    display->width = MAX(width, 1);
    display->height = MAX(height, 1);
}

void display_present(const Display *display) {
    if (display->window)
        SDL_GL_SwapWindow(display->window);
    else
        glFlush();
}

void display_set_vsync(Display *display, bool vsync) {
    if (display->window && display->vsync != vsync)
        SDL_GL_SetSwapInterval(vsync);
    display->vsync = vsync;
}

double real_seconds(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}
