#include "renderer/back/lighting.h"

void lighting_free(Lighting *lighting, const Backend *backend) {
    lights_free(&lighting->lights);
    casters_free(&lighting->casters);
    target_free(&lighting->sun, backend);
    target_free(&lighting->sun_stops, backend);
    target_free(&lighting->cubes, backend);
    target_free(&lighting->depth_copy, backend);
    target_free(&lighting->veil, backend);
}

uint32_t lighting_features(const Lighting *lighting) {
    return (lighting->lights.shaded_count > 0 ? FEATURE_LIGHTS : 0) |
           (lighting->has_sun ? FEATURE_SUN_SHADOW : 0) |
           (lighting->has_cubes ? FEATURE_CUBE_SHADOWS : 0);
}

bool lighting_take_depth(Lighting *lighting, const Backend *backend, const wisp_view *view) {
    const GladGLContext *gl = &backend->context.calls;
    const int32_t x = MAX(view->viewport[0], 0), y = MAX(view->viewport[1], 0);
    const int32_t right = view->viewport[0] + view->viewport[2];
    const int32_t top = view->viewport[1] + view->viewport[3];
    lighting->scene_depth = view->depth_texture;
    if (view->depth_texture || view->multisampled)
        return true;
    if (!target_cover(&lighting->depth_copy, backend, GL_DEPTH_COMPONENT24, view->viewport))
        return false;

    GLint drawn_into = 0;
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &drawn_into);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)drawn_into);
    gl->BindTexture(GL_TEXTURE_2D, lighting->depth_copy.texture);
    if (right > x && top > y)
        gl->CopyTexSubImage2D(GL_TEXTURE_2D, 0, x, y, x, y, right - x, top - y);
    lighting->scene_depth = lighting->depth_copy.texture;
    return true;
}

static void bind_exact(const Backend *backend, TextureUnit unit, GLuint texture) {
    backend_bind(backend, unit, GL_TEXTURE_2D, texture, backend->clamped[WISP_TEXTURE_NEAREST]);
}

static void apply_lights(const Lighting *lighting, const GladGLContext *gl, const GLint *uniforms) {
    const Lights *lights = &lighting->lights;
    vec4s places[MOST_SHADED_LIGHTS], colors[MOST_SHADED_LIGHTS];
    for (uint32_t i = 0; i < lights->shaded_count; i++) {
        const wisp_light *light = &lights->all.items[i];
        places[i] = glms_vec4(vec3_of(light->origin), light->radius);
        colors[i] = glms_vec4(vec3_of(light->color), 0);
    }
    gl->Uniform4fv(uniforms[UNIFORM_LIGHT_PLACES], (GLsizei)lights->shaded_count, places[0].raw);
    gl->Uniform4fv(uniforms[UNIFORM_LIGHT_COLORS], (GLsizei)lights->shaded_count, colors[0].raw);
    gl->Uniform2i(uniforms[UNIFORM_LIGHT_COUNTS], (GLint)lights->cube_count,
                  (GLint)lights->shaded_count);
    gl->Uniform1f(uniforms[UNIFORM_CUBE_SIDE], (float)cube_side(&lighting->options));
}

static void apply_sun(const Lighting *lighting, const GladGLContext *gl, const GLint *uniforms) {
    const Sun *sun = &lighting->casters.sun;
    vec4s squares[CASCADES], used[CASCADES];
    GLuint cells[CASCADES][2 * SUN_CELLS];
    for (int i = 0; i < CASCADES; i++) {
        const Cascade *cascade = &sun->cascades[i];
        squares[i] =
            (vec4s){{cascade->center.x, cascade->center.y, cascade->reach, (float)sun->side}};
        memcpy(&used[i], &cascade->used, sizeof used[i]);
        for (int word = 0; word < 2 * SUN_CELLS; word++)
            cells[i][word] = (GLuint)(cascade->cells[word / 2] >> word % 2 * 32);
    }
    gl->UniformMatrix4fv(uniforms[UNIFORM_SUN_SPACE], 1, GL_FALSE, sun->from_world.raw[0]);
    gl->Uniform4fv(uniforms[UNIFORM_CASCADES], CASCADES, squares[0].raw);
    gl->Uniform4fv(uniforms[UNIFORM_CASCADES_USED], CASCADES, used[0].raw);
    gl->Uniform4uiv(uniforms[UNIFORM_SUN_CELLS], CASCADES * SUN_CELLS / 2, cells[0]);
    gl->Uniform3fv(uniforms[UNIFORM_TO_SUN], 1, glms_vec3_negate(sun->direction).raw);
    gl->Uniform3f(uniforms[UNIFORM_SUN_SHADOW], lighting->options.shadow_darkness,
                  lighting->options.shadow_max_depth, lighting->has_stops);
}

// From a window's pixel and depth to the offset from the eye, which keeps floats exact far from
// the world's origin.
static mat4s window_to_offset(const wisp_view *view) {
    mat4s turn, projection;
    memcpy(&turn, view->view, sizeof turn);
    memcpy(&projection, view->projection, sizeof projection);
    turn.col[3] = (vec4s){{0, 0, 0, 1}};
    const float width = (float)view->viewport[2], height = (float)view->viewport[3];
    const mat4s to_clip = {.col = {{{2 / width, 0, 0, 0}},
                                   {{0, 2 / height, 0, 0}},
                                   {{0, 0, view->depth_zero_to_one ? 1 : 2, 0}},
                                   {{-1 - 2 * (float)view->viewport[0] / width,
                                     -1 - 2 * (float)view->viewport[1] / height,
                                     view->depth_zero_to_one ? 0 : -1, 1}}}};
    return glms_mat4_mul(glms_mat4_inv(turn), glms_mat4_mul(glms_mat4_inv(projection), to_clip));
}

void lighting_apply(const Lighting *lighting, const Backend *backend, const PassView *pass,
                    const Program *program) {
    const GladGLContext *gl = &backend->context.calls;
    const uint32_t features = program->variant;
    if (features & (FEATURE_LIGHTS | FEATURE_INTO_CUBES))
        apply_lights(lighting, gl, program->uniforms);
    if (features & (FEATURE_SUN_SHADOW | FEATURE_INTO_SUN))
        apply_sun(lighting, gl, program->uniforms);
    if (features & FEATURE_SUN_SHADOW)
        bind_exact(backend, UNIT_SUN, lighting->sun.texture);
    // Without stops it is not read, but some drivers complain of a sampler that has no texture.
    if (features & FEATURE_SUN_SHADOW && !(features & FEATURE_INTO_SUN))
        bind_exact(backend, UNIT_SUN_STOPS,
                   (lighting->has_stops ? lighting->sun_stops : lighting->sun).texture);
    if (features & FEATURE_CUBE_SHADOWS)
        bind_exact(backend, UNIT_CUBES, lighting->cubes.texture);
    if (features & FEATURE_VEILED) {
        gl->Uniform1i(program->uniforms[UNIFORM_BEHIND_VEIL], lighting->is_behind_veil);
        bind_exact(backend, UNIT_VEIL, lighting->veil.texture);
    }
    if (program->uniforms[UNIFORM_WINDOW_TO_OFFSET] >= 0) {
        gl->UniformMatrix4fv(program->uniforms[UNIFORM_WINDOW_TO_OFFSET], 1, GL_FALSE,
                             window_to_offset(pass->view).raw[0]);
        bind_exact(backend, UNIT_DEPTH, lighting->scene_depth);
    }
}
