// An array of texels on the GPU; see renderer/front/texel_table.h. It is a texture array, because
// OpenGL 3.3 guarantees a buffer texture only 65,536 texels.
#ifndef RENDERER_BACK_TEXEL_TEXTURE_H
#define RENDERER_BACK_TEXEL_TEXTURE_H

#include "renderer/back/backoff.h"
#include "renderer/front/texel_table.h"

#include <glad/gl.h>
#include <wisp/core.h>

// A zeroed one has no texture yet.
typedef struct TexelTexture {
    GLuint texture;
    size_t capacity; // in texels
    Backoff backoff;
} TexelTexture;

// Both bind the texture to the active unit. They return false if the driver has no memory, which is
// logged once.

// Replaces the texture's contents.
bool texel_texture_replace(TexelTexture *texture, const GladGLContext *gl, const wisp_host *host,
                           const Texels *texels);
// Uploads what has changed in the table, and forgets those changes.
bool texel_texture_update(TexelTexture *texture, const GladGLContext *gl, const wisp_host *host,
                          TexelTable *table);

#endif
