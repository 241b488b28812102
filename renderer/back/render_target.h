// A texture of wisp's own that is drawn or copied into.
#ifndef RENDERER_BACK_RENDER_TARGET_H
#define RENDERER_BACK_RENDER_TARGET_H

#include "renderer/back/backend.h"

// Zero is none yet.
typedef struct RenderTarget {
    GLuint texture, framebuffer;
    int32_t width, height;
} RenderTarget;

// Makes it this wide and at least this high. That may lose its contents, and bind it as a texture
// and as the draw framebuffer. False if the driver has no room.
bool render_target_reserve(RenderTarget *target, const RenderBackend *backend, GLenum format,
                           int32_t width, int32_t height);
// The same, to reach from the window's corner over the viewport. It only grows, as a host may take
// turns between viewports.
bool render_target_cover(RenderTarget *target, const RenderBackend *backend, GLenum format,
                         const int32_t viewport[4]);
void render_target_free(RenderTarget *target, const RenderBackend *backend);

#endif
