#include "engine/platform/headless.h"

#include <SDL.h>

// The window's size does not matter, because frames go to a framebuffer object.
static bool open_hidden(HeadlessContext *headless, GlProfile profile, bool is_shared) {
    *headless = (HeadlessContext){0};
    if (!SDL_WasInit(SDL_INIT_VIDEO) && SDL_Init(SDL_INIT_VIDEO) != 0)
        return false;
    SDL_EnableScreenSaver();
    gl_profile_request(profile);
    SDL_GL_SetAttribute(SDL_GL_SHARE_WITH_CURRENT_CONTEXT, is_shared);
    headless->owner = SDL_CreateWindow("wisp", 0, 0, 1, 1, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    headless->context = headless->owner ? SDL_GL_CreateContext(headless->owner) : NULL;
    if (!headless->context)
        headless_close(headless);
    return headless->context;
}

bool headless_open(HeadlessContext *headless, GlProfile profile) {
    return open_hidden(headless, profile, false);
}

void headless_close(HeadlessContext *headless) {
    if (headless->context)
        SDL_GL_DeleteContext(headless->context);
    if (headless->owner)
        SDL_DestroyWindow(headless->owner);
    *headless = (HeadlessContext){0};
}

bool headless_make_current(const HeadlessContext *headless) {
    return SDL_GL_MakeCurrent(headless->owner, headless->context) == 0;
}

void headless_release(const HeadlessContext *headless) {
    SDL_GL_MakeCurrent(headless->owner, NULL);
}

bool headless_open_shared(HeadlessContext *headless, const HeadlessContext *other) {
    const bool is_open = open_hidden(headless, PROFILE_CORE, true);
    return headless_make_current(other) && is_open;
}

const char *headless_advice(void) {
    return "no hidden window could be made for it; is a graphics driver installed?";
}

wisp_gl_function headless_load_gl(void *user, const char *name) {
    (void)user;
    return (wisp_gl_function)SDL_GL_GetProcAddress(name);
}
