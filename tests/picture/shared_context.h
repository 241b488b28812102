// A second context, in which a renderer's workers can allocate textures.
#ifndef TESTS_PICTURE_SHARED_CONTEXT_H
#define TESTS_PICTURE_SHARED_CONTEXT_H

#include "engine/platform/headless.h"

// `user` is a HeadlessContext from headless_open_shared.
static inline bool use_shared_headless(void *user, bool is_current) {
    if (is_current)
        return headless_make_current(user);
    headless_release(user);
    return true;
}

#endif
