// What the passes share. Every call here expects the state that gl_borrow sets.
#ifndef RENDERER_BACK_BACKEND_H
#define RENDERER_BACK_BACKEND_H

#include "renderer/back/gl_state.h"
#include "renderer/back/programs.h"
#include "renderer/back/stream.h"
#include "renderer/front/camera.h"

enum { TEXTURE_MODE_COUNT = WISP_TEXTURE_LINEAR_MIPMAP_LINEAR + 1 };

typedef struct Backend {
    Gl context;
    GLint max_texture_side;
    Programs programs;
    GLuint clamped[TEXTURE_MODE_COUNT], repeating[TEXTURE_MODE_COUNT]; // samplers
    Stream quads, extras;
    GLuint quad_array;
    GLuint screen_array; // for one triangle over the viewport, which borrows `quads`
} Backend;

// Where a pass draws from.
typedef struct PassView {
    const wisp_view *view;
    const Camera *camera;
    wisp_texture_mode texture_mode;
    const struct Lighting *lighting; // null outside a prepared frame
} PassView;

typedef enum DepthUse { DEPTH_NONE, DEPTH_TEST, DEPTH_WRITE, DEPTH_ONLY } DepthUse;

// Loads OpenGL and checks its version. The backend must stay where it is.
wisp_status backend_create(Backend *backend, const wisp_renderer_desc *desc, const wisp_host *host);
void backend_destroy(Backend *backend);

// Sets the viewport and depth. What does not write depth is blended.
void backend_begin_pass(const Backend *backend, const PassView *pass, DepthUse depth);

// Makes a program current with the view's uniforms.
wisp_status backend_use(Backend *backend, const PassView *pass, const Shader *shader,
                        uint32_t variant);

// Its location in that program.
static inline GLint backend_uniform(const Backend *backend, Uniform uniform) {
    return backend->programs.current->uniforms[uniform];
}

void backend_bind(const Backend *backend, GLuint unit, GLenum target, GLuint texture,
                  GLuint sampler);

// One without mips is told so: some drivers judge a texture by itself, and not by its sampler.
GLuint bind_new_texture(const GladGLContext *gl, GLenum target, bool has_mips);

// A GL_UNSIGNED_INT reaches the shader as it is, and the other types as floats.
typedef struct Attribute {
    GLint size;
    GLenum type;
    size_t offset;
} Attribute;

// Feeds it from the bound array buffer, starting at element `first`.
void point_attribute(const GladGLContext *gl, GLuint location, Attribute attribute, size_t stride,
                     size_t first);

// OpenGL takes offsets into buffers as pointers.
static inline const void *buffer_offset(size_t bytes) {
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr)
}

#endif
