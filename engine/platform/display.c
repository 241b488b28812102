#include "engine/platform/display.h"

#include "engine/platform/gl_debug.h"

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
           (text_equal_nocase(driver, "offscreen") || text_equal_nocase(driver, "dummy"));
}

// Logs which version the current context has, and gives false.
static bool refuse_old_context(const Display *display, Log *log) {
    gladLoadGLUserPtr(display->load_gl, NULL);
    const GLubyte *version = glGetString ? glGetString(GL_VERSION) : NULL;
    const GLubyte *renderer = version ? glGetString(GL_RENDERER) : NULL;
    return log_error(log, "wisp needs OpenGL 3.3, and this machine has %s on %s",
                     version ? (const char *)version : "an unknown version",
                     renderer ? (const char *)renderer : "an unknown renderer");
}

static bool create_window_context(Display *display, Log *log) {
    display->context = SDL_GL_CreateContext(display->window);
    if (display->context)
        return true;
    gl_profile_request(PROFILE_ANY); // Any version will do for saying what the driver has.
    display->context = SDL_GL_CreateContext(display->window);
    return display->context ? refuse_old_context(display, log)
                            : log_error(log, "wisp needs OpenGL 3.3, and this machine has none: %s",
                                        SDL_GetError());
}

static void measure_window(Display *display) {
    int width, height;
    SDL_GL_GetDrawableSize(display->window, &width, &height);
    display->width = MAX(width, 1);
    display->height = MAX(height, 1);
}

static GlProfile core_profile(void) {
    return gl_debug_is_wanted() ? PROFILE_CORE_DEBUG : PROFILE_CORE;
}

// SDL's defaults suit a game that fills the screen. A variable in the environment outranks these.
static void suit_the_desktop(bool fullscreen) {
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, fullscreen ? "1" : "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, fullscreen ? "0" : "1");
}

static bool open_window(Display *display, const Flags *flags, Log *log) {
    suit_the_desktop(flags->fullscreen);
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return log_error(log,
                         "cannot open a window: SDL failed to start: %s; -headless needs no window",
                         SDL_GetError());
    if (is_invisible_driver())
        return log_error(log, "cannot open a window: there is no display; -headless needs none");
    gl_profile_request(core_profile());
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    display->window = SDL_CreateWindow(
        "wisp", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, flags->width, flags->height,
        SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
            (flags->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0));
    if (!display->window)
        return log_error(log, "cannot open a window for OpenGL 3.3: %s", SDL_GetError());
    display->load_gl = window_load_gl;
    if (!create_window_context(display, log))
        return false;
    SDL_GL_SetSwapInterval(0);
    measure_window(display);
    return true;
}

static bool open_headless(Display *display, Log *log) {
    display->load_gl = headless_load_gl;
    if (headless_open(&display->headless, core_profile()))
        return true;
    if (headless_open(&display->headless, PROFILE_ANY))
        return refuse_old_context(display, log);
    return log_error(log, "wisp needs OpenGL 3.3, and %s", headless_advice());
}

// llvmpipe clears a texture as it allocates it, which for a large one takes many frames. A GPU's
// driver does not, and may be slower with a second context.
static void open_shared_context(Display *display) {
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    if (!renderer || !strstr(renderer, "llvmpipe"))
        return;
    SDL_GL_SetAttribute(SDL_GL_SHARE_WITH_CURRENT_CONTEXT, 1);
    display->shared_context = SDL_GL_CreateContext(display->window);
    SDL_GL_SetAttribute(SDL_GL_SHARE_WITH_CURRENT_CONTEXT, 0);
    SDL_GL_MakeCurrent(display->window, display->context);
}

// Where a context cannot be current without a window, two threads may have the same one.
bool display_use_shared_context(void *display, bool is_current) {
    const Display *own = display;
    SDL_GLContext context = is_current ? own->shared_context : NULL;
    return SDL_GL_MakeCurrent(NULL, context) == 0 || SDL_GL_MakeCurrent(own->window, context) == 0;
}

bool display_open(Display *display, const Flags *flags, Log *log) {
    *display = (Display){.width = flags->width, .height = flags->height};
    if (!(flags->headless ? open_headless(display, log) : open_window(display, flags, log)))
        return false;
    if (gladLoadGLUserPtr(display->load_gl, NULL) < GLAD_MAKE_VERSION(3, 3))
        return refuse_old_context(display, log);
    if (flags->headless && !offscreen_create(&display->target, display->width, display->height, 0))
        return log_error(log, "the driver has no room for a picture of %dx%d", display->width,
                         display->height);
    if (display->window)
        open_shared_context(display);
    if (gl_debug_is_wanted())
        gl_debug_start(log);
    return true;
}

void display_close(Display *display) {
    offscreen_destroy(&display->target);
    headless_close(&display->headless);
    if (display->shared_context)
        SDL_GL_DeleteContext(display->shared_context);
    if (display->context)
        SDL_GL_DeleteContext(display->context);
    if (display->window)
        SDL_DestroyWindow(display->window);
    SDL_Quit();
}

void display_reset_state(const Display *display) {
    glBindFramebuffer(GL_FRAMEBUFFER, display->target.framebuffer);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
}

void display_begin_frame(Display *display) {
    display_reset_state(display);
    if (display->window)
        measure_window(display);
}

float display_pixel_density(const Display *display) {
    int width = 1, pixels = 1;
    if (display->window) {
        SDL_GetWindowSize(display->window, &width, NULL);
        SDL_GL_GetDrawableSize(display->window, &pixels, NULL);
    }
    return (float)MAX(pixels, 1) / (float)MAX(width, 1);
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

uint32_t idle_milliseconds(double frame_seconds, int32_t refresh_hz) {
    enum { LOWEST_ASSUMED_HZ = 125 };
    const double shortest_frame = 0.5 / MAX(refresh_hz, LOWEST_ASSUMED_HZ);
    return (uint32_t)MAX(0, (shortest_frame - frame_seconds) * 1000);
}

void display_idle(const Display *display, double frame_seconds) {
    if (!display->vsync || idle_milliseconds(frame_seconds, 0) == 0)
        return;
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(display->window), &mode);
    SDL_Delay(idle_milliseconds(frame_seconds, mode.refresh_rate));
}

double real_seconds(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}
