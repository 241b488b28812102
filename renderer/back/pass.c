#include "renderer/back/pass.h"

void pass_begin(const RenderBackend *backend, const PassView *pass, DepthUse depth) {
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

wisp_status pass_use_program(RenderBackend *backend, const PassView *pass, const ShaderPair *shader,
                             uint32_t variant) {
    const GladGLContext *gl = &backend->context.calls;
    const wisp_status status = programs_use(&backend->programs, shader, variant);
    if (status != WISP_OK)
        return status;
    const ShaderProgram *program = backend->programs.current;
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
        lighting_apply(pass->lighting, backend, pass->view, program);
    return WISP_OK;
}
