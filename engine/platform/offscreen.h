// A framebuffer to draw into where there is no window, and reading pictures back.
#ifndef ENGINE_PLATFORM_OFFSCREEN_H
#define ENGINE_PLATFORM_OFFSCREEN_H

#include "common/rgba.h"

#include <stdbool.h>

typedef struct Offscreen {
    uint32_t framebuffer, renderbuffers[2];
} Offscreen;

// Leaves the framebuffer bound. `samples` is 0 for no multisampling. Destroy the target even if
// this fails.
bool offscreen_create(Offscreen *target, int32_t width, int32_t height, int32_t samples);
void offscreen_destroy(Offscreen *target);

// Reads the bound framebuffer as opaque pixels, top row first. The caller frees them. Null if
// memory runs out.
Rgba *read_framebuffer(int32_t width, int32_t height);

#endif
