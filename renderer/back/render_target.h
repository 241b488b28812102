// A texture that wisp draws or copies into, such as a shadow map.
#ifndef RENDERER_BACK_RENDER_TARGET_H
#define RENDERER_BACK_RENDER_TARGET_H

#include "renderer/back/backend.h"

// A zeroed one has no texture yet. A depth texture has no framebuffer.
typedef struct RenderTarget {
    GLuint texture, framebuffer;
    int32_t width, height;
} RenderTarget;

// Makes the target exactly this wide and at least this high. If it must be reallocated, its
// contents are lost, and the 2D texture and draw framebuffer bindings change. Returns false if the
// driver has no memory.
bool render_target_reserve(RenderTarget *target, const RenderBackend *backend, GLenum format,
                           int32_t width, int32_t height);
// Reserves enough to cover the window from its origin to the viewport's far corner. The target
// never shrinks, because a host may alternate between viewports.
bool render_target_cover(RenderTarget *target, const RenderBackend *backend, GLenum format,
                         const int32_t viewport[4]);
void render_target_free(RenderTarget *target, const RenderBackend *backend);

#endif
