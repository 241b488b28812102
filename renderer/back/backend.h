// What the passes share. Every call here expects the state that gl_save_state sets.
#ifndef RENDERER_BACK_BACKEND_H
#define RENDERER_BACK_BACKEND_H

#include "renderer/back/gl_state.h"
#include "renderer/back/programs.h"
#include "renderer/back/stream.h"

enum { TEXTURE_MODE_COUNT = WISP_TEXTURE_LINEAR_MIPMAP_LINEAR + 1 };

typedef struct RenderBackend {
    GlContext context;
    GLint max_texture_side;
    ProgramCache programs;
    GLuint clamped[TEXTURE_MODE_COUNT], repeating[TEXTURE_MODE_COUNT]; // samplers
    StreamBuffer quads, extras;
    GLuint quad_array;
    GLuint screen_array; // for one triangle over the viewport, which borrows `quads`
} RenderBackend;

// Loads OpenGL and checks its version. The backend must stay where it is.
wisp_status backend_create(RenderBackend *backend, const wisp_renderer_desc *desc,
                           const wisp_host *host);
void backend_destroy(RenderBackend *backend);

// Its location in that program.
static inline GLint backend_uniform(const RenderBackend *backend, Uniform uniform) {
    return backend->programs.current->uniforms[uniform];
}

void backend_bind(const RenderBackend *backend, GLuint unit, GLenum target, GLuint texture,
                  GLuint sampler);

// One without mips is told so: some drivers judge a texture by itself, and not by its sampler.
GLuint bind_new_texture(const GladGLContext *gl, GLenum target, bool has_mips);

// A GL_UNSIGNED_INT reaches the shader as it is, and the other types as floats.
typedef struct VertexAttribute {
    GLint size;
    GLenum type;
    size_t offset;
} VertexAttribute;

// Feeds it from the bound array buffer, starting at element `first`.
void set_attribute_pointer(const GladGLContext *gl, GLuint location, VertexAttribute attribute,
                           size_t stride, size_t first);

// OpenGL takes offsets into buffers as pointers.
static inline const void *buffer_offset(size_t bytes) {
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr)
}

#endif
