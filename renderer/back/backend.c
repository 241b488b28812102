#include "renderer/back/backend.h"

#include "renderer/atlas/gl_errors.h"

static const GLint MIN_FILTERS[TEXTURE_MODE_COUNT] = {
    GL_NEAREST, GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR,
    GL_LINEAR,  GL_LINEAR_MIPMAP_NEAREST,  GL_LINEAR_MIPMAP_LINEAR,
};

static void create_samplers(const GladGLContext *gl, GLuint *samplers, GLint wrap) {
    gl->GenSamplers(TEXTURE_MODE_COUNT, samplers);
    for (int mode = 0; mode < TEXTURE_MODE_COUNT; mode++) {
        gl->SamplerParameteri(samplers[mode], GL_TEXTURE_MIN_FILTER, MIN_FILTERS[mode]);
        gl->SamplerParameteri(samplers[mode], GL_TEXTURE_MAG_FILTER,
                              mode < WISP_TEXTURE_LINEAR ? GL_NEAREST : GL_LINEAR);
        gl->SamplerParameteri(samplers[mode], GL_TEXTURE_WRAP_S, wrap);
        gl->SamplerParameteri(samplers[mode], GL_TEXTURE_WRAP_T, wrap);
    }
}

// A vertex holds only its number. gl_VertexID could supply that, but a compatibility context may
// draw nothing unless attribute 0 is an array.
static void create_run_array(RenderBackend *backend) {
    static const GLushort TRIANGLES[6] = {0, 1, 2, 2, 1, 3};
    const GladGLContext *gl = &backend->context.calls;
    GLuint vertices[4 * RUN_QUADS];
    GLushort indices[6 * RUN_QUADS];
    for (GLuint i = 0; i < COUNT_OF(vertices); i++)
        vertices[i] = i;
    for (size_t i = 0; i < COUNT_OF(indices); i++)
        indices[i] = (GLushort)(i / 6 * 4 + TRIANGLES[i % 6]);
    const GlState saved = gl_save_state(&backend->context);
    gl->GenVertexArrays(1, &backend->run_array);
    gl->GenBuffers(COUNT_OF(backend->run_buffers), backend->run_buffers);
    gl->BindVertexArray(backend->run_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, backend->run_buffers[0]);
    gl->BufferData(GL_ARRAY_BUFFER, sizeof vertices, vertices, GL_STATIC_DRAW);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, backend->run_buffers[1]);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    set_attribute_pointer(gl, 0, (VertexAttribute){1, GL_UNSIGNED_INT, 0}, sizeof vertices[0], 0);
    gl_restore_state(&backend->context, &saved);
}

static bool is_software(const GladGLContext *gl) {
    const char *name = (const char *)gl->GetString(GL_RENDERER);
    return name && strstr(name, "llvmpipe");
}

wisp_status backend_create(RenderBackend *backend, const wisp_renderer_desc *desc,
                           const wisp_host *host) {
    GladGLContext *gl = &backend->context.calls;
    const int version = gladLoadGLContextUserPtr(gl, desc->load_gl, desc->user);
    if (version < GLAD_MAKE_VERSION(3, 3)) {
        const GLubyte *found = gl->GetString ? gl->GetString(GL_VERSION) : NULL;
        host_log(host, WISP_LOG_ERROR, "wisp needs OpenGL 3.3, and found %s",
                 found ? (const char *)found : "no current context");
        return WISP_ERROR_OPENGL;
    }
    GLint profile = 0;
    gl->GetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    backend->context.is_compatibility = !(profile & GL_CONTEXT_CORE_PROFILE_BIT);
    if (version >= GLAD_MAKE_VERSION(4, 0)) {
        GlContext *context = &backend->context;
        context->set_buffer_factors =
            (SetBufferFactors)desc->load_gl(desc->user, "glBlendFuncSeparatei");
        context->set_buffer_equations =
            (SetBufferEquations)desc->load_gl(desc->user, "glBlendEquationSeparatei");
    }
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &backend->max_texture_side);
    gl->GetIntegerv(GL_MAX_VIEWPORT_DIMS, backend->max_viewport);
    backend->is_software = is_software(gl);
    backend->host = host;
    gl_take_errors(gl);
    backend->programs = (ProgramCache){.gl = gl, .host = host};
    create_samplers(gl, backend->clamped, GL_CLAMP_TO_EDGE);
    create_samplers(gl, backend->repeating, GL_REPEAT);
    gl->GenVertexArrays(1, &backend->quad_array);
    gl->GenVertexArrays(1, &backend->screen_array);
    gl->GenBuffers(1, &backend->quads.buffer);
    create_run_array(backend);
    if (!gl_take_errors(gl))
        return WISP_OK;
    host_log(host, WISP_LOG_ERROR, "the driver refused the renderer's samplers or buffers");
    backend_destroy(backend);
    return WISP_ERROR_MEMORY;
}

void backend_destroy(RenderBackend *backend) {
    const GladGLContext *gl = &backend->context.calls;
    programs_free(&backend->programs);
    gl->DeleteSamplers(TEXTURE_MODE_COUNT, backend->clamped);
    gl->DeleteSamplers(TEXTURE_MODE_COUNT, backend->repeating);
    gl->DeleteVertexArrays(1, &backend->quad_array);
    gl->DeleteVertexArrays(1, &backend->screen_array);
    gl->DeleteBuffers(1, &backend->quads.buffer);
    gl->DeleteVertexArrays(1, &backend->run_array);
    gl->DeleteBuffers(COUNT_OF(backend->run_buffers), backend->run_buffers);
    gl->DeleteTextures(1, &backend->table.texture);
    gl->DeleteTextures(1, &backend->frame.texture);
    gl->DeleteTextures(1, &backend->compressed_stand_in);
}

void backend_bind(const RenderBackend *backend, GLuint unit, GLenum target, GLuint texture,
                  GLuint sampler) {
    const GladGLContext *gl = &backend->context.calls;
    gl->ActiveTexture(GL_TEXTURE0 + unit);
    gl->BindTexture(target, texture);
    gl->BindSampler(unit, sampler);
}

GLuint bind_new_texture(const GladGLContext *gl, GLenum target, bool has_mips) {
    GLuint texture = 0;
    gl->GenTextures(1, &texture);
    gl->BindTexture(target, texture);
    if (!has_mips)
        gl->TexParameteri(target, GL_TEXTURE_MAX_LEVEL, 0);
    return texture;
}

void set_attribute_pointer(const GladGLContext *gl, GLuint location, VertexAttribute attribute,
                           size_t stride, size_t first) {
    const void *start = buffer_offset(first * stride + attribute.offset);
    if (attribute.type == GL_UNSIGNED_INT)
        gl->VertexAttribIPointer(location, attribute.size, attribute.type, (GLsizei)stride, start);
    else
        gl->VertexAttribPointer(location, attribute.size, attribute.type, GL_FALSE, (GLsizei)stride,
                                start);
    gl->EnableVertexAttribArray(location);
}
