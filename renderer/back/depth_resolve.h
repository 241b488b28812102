// Copies the depth of a multisampled framebuffer into a texture, by a blit.
#ifndef RENDERER_BACK_DEPTH_RESOLVE_H
#define RENDERER_BACK_DEPTH_RESOLVE_H

#include "renderer/back/backend.h"

// A zeroed one has no texture yet.
typedef struct ResolvedDepth {
    GLuint texture, framebuffer;
    GLenum format;
    int32_t width, height;
    // The last framebuffer that was resolved, plus 1, or 0. With host_resets_state the driver is
    // not asked about it again.
    uint64_t source;
} ResolvedDepth;

// `box` is the left, bottom, right and top. It leaves `source` bound for reading and drawing.
// Returns false if that has no depth buffer, or the driver refuses.
bool depth_resolve(ResolvedDepth *resolved, const RenderBackend *backend, GLuint source,
                   const int32_t box[4]);
void depth_resolve_free(ResolvedDepth *resolved, const RenderBackend *backend);

#endif
