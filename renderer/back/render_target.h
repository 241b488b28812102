// A texture that wisp draws or copies into, such as a shadow map.
#ifndef RENDERER_BACK_RENDER_TARGET_H
#define RENDERER_BACK_RENDER_TARGET_H

#include "renderer/back/backend.h"

// A zeroed one has no texture yet. A depth texture has no framebuffer.
typedef struct RenderTarget {
    GLuint texture, framebuffer;
    GLuint mask;        // a depth texture on the framebuffer, or 0
    uint8_t mask_value; // the depth that last marked it
    int32_t width, height;
    uint32_t version; // rises whenever its contents are lost
    Backoff backoff;
} RenderTarget;

// What a target is for.
typedef struct RenderTargetDesc {
    GLenum format;
    const char *name;     // for the message about a refusal
    const char *fallback; // what happens without it, for the same message
    bool has_mask;
} RenderTargetDesc;

// Makes the target exactly this wide and at least this high. If it must be reallocated, its
// contents are lost, and the 2D texture and draw framebuffer bindings change. Returns false if the
// driver has no memory or allows no texture that large, which is logged once.
bool render_target_reserve(RenderTarget *target, const RenderBackend *backend,
                           const RenderTargetDesc *desc, int32_t width, int32_t height);
// Reserves enough to cover the window from its origin to the viewport's far corner. The target
// never shrinks, because a host may alternate between viewports.
bool render_target_cover(RenderTarget *target, const RenderBackend *backend,
                         const RenderTargetDesc *desc, const int32_t viewport[4]);
void render_target_free(RenderTarget *target, const RenderBackend *backend);

#endif
