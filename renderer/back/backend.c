#include "renderer/back/backend.h"

#include "renderer/back/lighting.h"

static const GLint MINIFIERS[TEXTURE_MODE_COUNT] = {
    GL_NEAREST, GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR,
    GL_LINEAR,  GL_LINEAR_MIPMAP_NEAREST,  GL_LINEAR_MIPMAP_LINEAR,
};

static void create_samplers(const GladGLContext *gl, GLuint *samplers, GLint wrap) {
    gl->GenSamplers(TEXTURE_MODE_COUNT, samplers);
    for (int mode = 0; mode < TEXTURE_MODE_COUNT; mode++) {
        gl->SamplerParameteri(samplers[mode], GL_TEXTURE_MIN_FILTER, MINIFIERS[mode]);
        gl->SamplerParameteri(samplers[mode], GL_TEXTURE_MAG_FILTER,
                              mode < WISP_TEXTURE_LINEAR ? GL_NEAREST : GL_LINEAR);
        gl->SamplerParameteri(samplers[mode], GL_TEXTURE_WRAP_S, wrap);
        gl->SamplerParameteri(samplers[mode], GL_TEXTURE_WRAP_T, wrap);
    }
}

wisp_status backend_create(Backend *backend, const wisp_renderer_desc *desc,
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
        Gl *context = &backend->context;
        context->set_buffer_factors =
            (SetBufferFactors)desc->load_gl(desc->user, "glBlendFuncSeparatei");
        context->set_buffer_equations =
            (SetBufferEquations)desc->load_gl(desc->user, "glBlendEquationSeparatei");
    }
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &backend->max_texture_side);
    backend->programs = (Programs){.gl = gl, .host = host};
    create_samplers(gl, backend->clamped, GL_CLAMP_TO_EDGE);
    create_samplers(gl, backend->repeating, GL_REPEAT);
    gl->GenVertexArrays(1, &backend->quad_array);
    gl->GenVertexArrays(1, &backend->screen_array);
    gl->GenBuffers(1, &backend->quads.buffer);
    gl->GenBuffers(1, &backend->extras.buffer);
    return WISP_OK;
}

void backend_destroy(Backend *backend) {
    const GladGLContext *gl = &backend->context.calls;
    programs_free(&backend->programs);
    gl->DeleteSamplers(TEXTURE_MODE_COUNT, backend->clamped);
    gl->DeleteSamplers(TEXTURE_MODE_COUNT, backend->repeating);
    gl->DeleteVertexArrays(1, &backend->quad_array);
    gl->DeleteVertexArrays(1, &backend->screen_array);
    gl->DeleteBuffers(1, &backend->quads.buffer);
    gl->DeleteBuffers(1, &backend->extras.buffer);
}

void backend_begin_pass(const Backend *backend, const PassView *pass, DepthUse depth) {
    const GladGLContext *gl = &backend->context.calls;
    const int32_t *viewport = pass->view->viewport;
    gl->Viewport(viewport[0], viewport[1], viewport[2], viewport[3]);
    (depth == DEPTH_NONE ? gl->Disable : gl->Enable)(GL_DEPTH_TEST);
    (depth >= DEPTH_WRITE ? gl->Disable : gl->Enable)(GL_BLEND);
    gl->DepthFunc(pass->view->reversed_depth ? GL_GEQUAL : GL_LEQUAL);
    gl->DepthMask(depth >= DEPTH_WRITE);
    if (depth == DEPTH_ONLY)
        gl->ColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
}

wisp_status backend_use(Backend *backend, const PassView *pass, const Shader *shader,
                        uint32_t variant) {
    const GladGLContext *gl = &backend->context.calls;
    const wisp_status status = programs_use(&backend->programs, shader, variant);
    if (status != WISP_OK)
        return status;
    const Program *program = backend->programs.current;
    const Camera *camera = pass->camera;
    const wisp_fog *fog = &pass->view->fog;
    const vec3s forward = camera->forward;
    gl->UniformMatrix4fv(program->uniforms[UNIFORM_VIEW_PROJECTION], 1, GL_FALSE,
                         camera->view_projection.raw[0]);
    gl->Uniform4f(program->uniforms[UNIFORM_DEPTH_PLANE], forward.x, forward.y, forward.z,
                  -glms_vec3_dot(forward, camera->eye));
    gl->Uniform4f(program->uniforms[UNIFORM_FOG], fog->color[0], fog->color[1], fog->color[2],
                  fog->density / 64);
    gl->Uniform3fv(program->uniforms[UNIFORM_EYE], 1, camera->eye.raw);
    if (pass->lighting)
        lighting_apply(pass->lighting, backend, pass, program);
    return WISP_OK;
}

void backend_bind(const Backend *backend, GLuint unit, GLenum target, GLuint texture,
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

void point_attribute(const GladGLContext *gl, GLuint location, Attribute attribute, size_t stride,
                     size_t first) {
    const void *start = buffer_offset(first * stride + attribute.offset);
    if (attribute.type == GL_UNSIGNED_INT)
        gl->VertexAttribIPointer(location, attribute.size, attribute.type, (GLsizei)stride, start);
    else
        gl->VertexAttribPointer(location, attribute.size, attribute.type, GL_FALSE, (GLsizei)stride,
                                start);
    gl->EnableVertexAttribArray(location);
}
