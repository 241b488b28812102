#include "engine/platform/gl_profile.h"

#include <SDL_video.h>

// macOS has OpenGL 3.3 only in forward-compatible contexts.
#ifdef __APPLE__
enum { CORE_FLAGS = SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG };
#else
enum { CORE_FLAGS = 0 };
#endif

void gl_profile_request(GlProfile profile) {
    SDL_GL_ResetAttributes();
    if (profile == PROFILE_ANY)
        return;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    if (profile == PROFILE_COMPATIBILITY) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_COMPATIBILITY);
        return;
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS,
                        CORE_FLAGS |
                            (profile == PROFILE_CORE_DEBUG ? SDL_GL_CONTEXT_DEBUG_FLAG : 0));
}
