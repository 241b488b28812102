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

// See u_fog in shaders/common.glsl.
static void set_fog(const GladGLContext *gl, const ShaderProgram *program, const PassView *pass) {
    const wisp_view *view = pass->view;
    const float *color = view->fog.color, *projection = view->projection;
    const bool is_linear = view->fog_end > view->fog_start;
    float rows[3][4] = {{color[0], color[1], color[2], is_linear ? 0 : view->fog.density / 64},
                        {view->fog_start, is_linear ? 1 / (view->fog_end - view->fog_start) : 0}};
    for (int axis = 0; view->radial_fog && !pass->camera->is_orthographic && axis < 2; axis++) {
        const float size = (float)view->viewport[2 + axis], zoom = projection[5 * axis];
        rows[2][axis] = 2 / (size * zoom);
        rows[2][2 + axis] =
            (projection[8 + axis] - 1 - 2 * (float)view->viewport[axis] / size) / zoom;
    }
    gl->Uniform4fv(program->uniforms[UNIFORM_FOG], COUNT_OF(rows), rows[0]);
}

wisp_status pass_use_program(RenderBackend *backend, const PassView *pass, const ShaderPair *shader,
                             Features variant) {
    const GladGLContext *gl = &backend->context.calls;
    const wisp_status status = programs_use(&backend->programs, shader, variant);
    if (status != WISP_OK)
        return status;
    const ShaderProgram *program = backend->programs.current;
    const Camera *camera = pass->camera;
    const vec3s forward = camera->forward;
    gl->UniformMatrix4fv(program->uniforms[UNIFORM_VIEW_PROJECTION], 1, GL_FALSE,
                         camera->view_projection.raw[0]);
    gl->Uniform4f(program->uniforms[UNIFORM_DEPTH_PLANE], forward.x, forward.y, forward.z,
                  -glms_vec3_dot(forward, camera->eye));
    set_fog(gl, program, pass);
    if (variant & FEATURE_UNORDERED) {
        const wisp_weighting by = pass->weighting ? *pass->weighting : (wisp_weighting){0};
        const float values[] = {by.scale,       by.alpha_power, by.distance,
                                by.depth_power, by.least,       by.most};
        gl->Uniform1fv(program->uniforms[UNIFORM_WEIGHTING], COUNT_OF(values), values);
    }
    gl->Uniform3fv(program->uniforms[UNIFORM_EYE], 1, camera->eye.raw);
    if (pass->lighting)
        lighting_apply(pass->lighting, backend, pass->view, program);
    return WISP_OK;
}
