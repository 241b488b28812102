// The back end draws the front end's quads and the optional world with OpenGL.
//
// Each public call saves the host's state with gl_state.c, runs a pass, and restores the state.
// Every function in this folder expects the baseline state that gl_save_state sets. A pass (the
// files named *_pass.c) streams its quads or indices through stream.c. It then picks a shader
// variant through pass.c, which compiles it in programs.c and sets its uniforms in lighting.c. This
// module holds the OpenGL objects that all passes share.
#ifndef RENDERER_BACK_BACKEND_H
#define RENDERER_BACK_BACKEND_H

#include "renderer/back/gl_state.h"
#include "renderer/back/programs.h"
#include "renderer/back/stream.h"
#include "renderer/back/texel_texture.h"
#include "renderer/front/batch_list.h"

enum { TEXTURE_MODE_COUNT = WISP_TEXTURE_LINEAR_MIPMAP_LINEAR + 1 };

typedef struct RenderBackend {
    GlContext context;
    const wisp_host *host; // receives the log messages
    GLint max_texture_side, max_viewport[2];
    bool is_software; // the driver shades on the processor
    ProgramCache programs;
    GLuint clamped[TEXTURE_MODE_COUNT], repeating[TEXTURE_MODE_COUNT]; // sampler objects
    TexelTexture table, frame;
    const FrameTexels *uploaded_frame; // the last that went into `frame`
    // The vertices and indices of one run of sprite quads, which never change.
    GLuint run_array, run_buffers[2];
    StreamBuffer quads; // of 2D pictures
    GLuint quad_array;
    GLuint screen_array;        // the vertex array of a full-screen triangle, which uses `quads`
    GLuint compressed_stand_in; // bound while there are no compressed pages; may be 0
} RenderBackend;

// Loads the OpenGL functions and checks the version. The backend holds pointers into itself, so it
// must not be moved afterwards.
wisp_status backend_create(RenderBackend *backend, const wisp_renderer_desc *desc,
                           const wisp_host *host);
void backend_destroy(RenderBackend *backend);

// Returns the uniform's location in the current program.
static inline GLint backend_uniform(const RenderBackend *backend, Uniform uniform) {
    return backend->programs.current->uniforms[uniform];
}

void backend_bind(const RenderBackend *backend, GLuint unit, GLenum target, GLuint texture,
                  GLuint sampler);

// Ask this before every allocation of a size that comes from the host. OpenGL should only report an
// error for a larger texture, but Mesa crashes on some.
static inline bool backend_allows_texture(const RenderBackend *backend, int32_t width,
                                          int32_t height) {
    return MAX(width, height) <= backend->max_texture_side;
}

// Creates and binds a texture. One without mip levels gets a GL_TEXTURE_MAX_LEVEL of 0, because
// some drivers judge its completeness without looking at the sampler.
GLuint bind_new_texture(const GladGLContext *gl, GLenum target, bool has_mips);

// An attribute of type GL_UNSIGNED_INT reaches the shader as an integer, and all others as floats.
typedef struct VertexAttribute {
    GLint size;
    GLenum type;
    size_t offset;
} VertexAttribute;

// Enables the attribute and points it into the bound array buffer, starting at element `first`.
void set_attribute_pointer(const GladGLContext *gl, GLuint location, VertexAttribute attribute,
                           size_t stride, size_t first);

// OpenGL takes offsets into buffers as pointers.
static inline const void *buffer_offset(size_t bytes) {
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr)
}

#endif
