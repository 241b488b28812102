// The kinds of OpenGL context that wisp asks for.
#ifndef ENGINE_PLATFORM_GL_PROFILE_H
#define ENGINE_PLATFORM_GL_PROFILE_H

typedef enum GlProfile {
    PROFILE_CORE,
    PROFILE_CORE_DEBUG, // only such a context is bound to report its errors
    PROFILE_COMPATIBILITY,
    PROFILE_ANY, // of any version, to find out what a driver without 3.3 does have
} GlProfile;

// Sets SDL's attributes for the next window and context, and resets all others.
void gl_profile_request(GlProfile profile);

#endif
