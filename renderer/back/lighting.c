#include "renderer/back/lighting.h"

#include "renderer/atlas/gl_errors.h"
#include "renderer/front/lights.h"

static const RenderTargetDesc DEPTH_COPY = {
    GL_DEPTH_COMPONENT24, "a copy of the scene's depth",
    .fallback = "soft sprites have hard edges and wisp_darken_frame draws nothing"};

void lighting_free(FrameLighting *lighting, const RenderBackend *backend) {
    lights_free(&lighting->lights);
    casters_free(&lighting->casters);
    render_target_free(&lighting->sun, backend);
    render_target_free(&lighting->sun_cells, backend);
    render_target_free(&lighting->receiver_depth, backend);
    render_target_free(&lighting->cubes, backend);
    render_target_free(&lighting->depth_copy, backend);
    render_target_free(&lighting->translucent_depth, backend);
    depth_resolve_free(&lighting->resolved_depth, backend);
}

Features lighting_features(const FrameLighting *lighting) {
    return (lighting->lights.shader_count > 0 ? FEATURE_LIGHTS : 0) |
           (lighting->has_sun ? FEATURE_SUN_SHADOW : 0) |
           (lighting->has_cubes ? FEATURE_CUBE_SHADOWS : 0);
}

static bool needs_check(const GlContext *context, const uint64_t good[KNOWN_SOURCES],
                        uint64_t source) {
    for (int i = 0; context->host_resets_state && i < KNOWN_SOURCES; i++)
        if (good[i] == source)
            return false;
    return true;
}

static void remember(uint64_t good[KNOWN_SOURCES], uint64_t source) {
    memmove(good + 1, good, (KNOWN_SOURCES - 1) * sizeof *good);
    good[0] = source;
}

DepthCapture lighting_capture_depth(FrameLighting *lighting, const RenderBackend *backend,
                                    const wisp_view *view) {
    const GladGLContext *gl = &backend->context.calls;
    const int32_t x = MAX(view->viewport[0], 0), y = MAX(view->viewport[1], 0);
    const int32_t right = view->viewport[0] + view->viewport[2];
    const int32_t top = view->viewport[1] + view->viewport[3];
    lighting->scene_depth = 0;
    if (view->depth_texture) {
        if (needs_check(&backend->context, lighting->good_depth_textures, view->depth_texture)) {
            if (!gl->IsTexture(view->depth_texture))
                return DEPTH_BAD_TEXTURE;
            remember(lighting->good_depth_textures, view->depth_texture);
        }
        lighting->scene_depth = view->depth_texture;
        return DEPTH_CAPTURED;
    }
    const uint64_t drawn_into = gl_host_framebuffer(&backend->context, view->framebuffer);
    if (view->multisampled) {
        if (!depth_resolve(&lighting->resolved_depth, backend, (GLuint)drawn_into,
                           (const int32_t[]){x, y, right, top}))
            return DEPTH_NOT_COPIED;
        lighting->scene_depth = lighting->resolved_depth.texture;
        return DEPTH_CAPTURED;
    }
    if (!render_target_cover(&lighting->depth_copy, backend, &DEPTH_COPY, view->viewport))
        return DEPTH_NO_MEMORY;

    const bool checks = needs_check(&backend->context, lighting->good_framebuffers, drawn_into + 1);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)drawn_into);
    gl->BindTexture(GL_TEXTURE_2D, lighting->depth_copy.texture);
    if (checks)
        gl_take_errors(gl);
    if (right > x && top > y)
        gl->CopyTexSubImage2D(GL_TEXTURE_2D, 0, x, y, x, y, right - x, top - y);
    if (checks && gl_take_errors(gl))
        return DEPTH_NOT_COPIED;
    if (checks)
        remember(lighting->good_framebuffers, drawn_into + 1);
    lighting->scene_depth = lighting->depth_copy.texture;
    return DEPTH_CAPTURED;
}

static void bind_unfiltered(const RenderBackend *backend, TextureUnit unit, GLuint texture) {
    backend_bind(backend, unit, GL_TEXTURE_2D, texture, backend->clamped[WISP_TEXTURE_NEAREST]);
}

static void apply_lights(const FrameLighting *lighting, const GladGLContext *gl,
                         const GLint *uniforms) {
    const FrameLights *lights = &lighting->lights;
    const CubeMaps *cubes = &lighting->casters.cubes;
    vec4s positions[MAX_SHADER_LIGHTS], colors[MAX_SHADER_LIGHTS];
    for (uint32_t i = 0; i < lights->shader_count; i++) {
        const wisp_light *light = &lights->all.items[i];
        positions[i] = glms_vec4(vec3_of(light->origin), light->radius);
        colors[i] =
            glms_vec4(vec3_of(light->color), i < lights->cube_count ? (float)cubes->rows[i] : 0);
    }
    gl->Uniform4fv(uniforms[UNIFORM_LIGHT_POSITIONS], (GLsizei)lights->shader_count,
                   positions[0].raw);
    gl->Uniform4fv(uniforms[UNIFORM_LIGHT_COLORS], (GLsizei)lights->shader_count, colors[0].raw);
    gl->Uniform2i(uniforms[UNIFORM_LIGHT_COUNTS], (GLint)lights->cube_count,
                  (GLint)lights->shader_count);
    gl->Uniform2f(uniforms[UNIFORM_CUBE_SIZE], (float)cube_side(&lighting->options),
                  (float)lighting->cubes.height);
}

static void apply_sun(const FrameLighting *lighting, const GladGLContext *gl,
                      const GLint *uniforms) {
    const SunShadow *sun = &lighting->casters.sun;
    vec4s squares[CASCADES], used[CASCADES];
    for (int i = 0; i < CASCADES; i++) {
        const ShadowCascade *cascade = &sun->cascades[i];
        squares[i] =
            (vec4s){{cascade->center.x, cascade->center.y, cascade->half_size, (float)sun->side}};
        memcpy(&used[i], &cascade->used, sizeof used[i]);
    }
    gl->UniformMatrix4fv(uniforms[UNIFORM_SUN_SPACE], 1, GL_FALSE, sun->from_world.raw[0]);
    gl->Uniform4fv(uniforms[UNIFORM_CASCADES], CASCADES, squares[0].raw);
    gl->Uniform4fv(uniforms[UNIFORM_TILE_BOUNDS], CASCADES, used[0].raw);
    gl->Uniform3f(uniforms[UNIFORM_SUN_SHADOW], lighting->options.shadow_darkness,
                  lighting->options.shadow_max_depth, lighting->has_receiver_depth);
}

// Returns the matrix from a pixel's window coordinates and depth to its offset from the eye. An
// offset, unlike a position, keeps its precision far from the world's origin.
static mat4s window_to_offset(const wisp_view *view) {
    mat4s rotation, projection;
    memcpy(&rotation, view->view, sizeof rotation);
    memcpy(&projection, view->projection, sizeof projection);
    rotation.col[3] = (vec4s){{0, 0, 0, 1}};
    const float width = (float)view->viewport[2], height = (float)view->viewport[3];
    const mat4s to_clip = {.col = {{{2 / width, 0, 0, 0}},
                                   {{0, 2 / height, 0, 0}},
                                   {{0, 0, view->depth_zero_to_one ? 1 : 2, 0}},
                                   {{-1 - 2 * (float)view->viewport[0] / width,
                                     -1 - 2 * (float)view->viewport[1] / height,
                                     view->depth_zero_to_one ? 0 : -1, 1}}}};
    return glms_mat4_mul(glms_mat4_inv(rotation),
                         glms_mat4_mul(glms_mat4_inv(projection), to_clip));
}

void lighting_apply(const FrameLighting *lighting, const RenderBackend *backend,
                    const wisp_view *view, const ShaderProgram *program) {
    const GladGLContext *gl = &backend->context.calls;
    const Features features = program->variant;
    if (features & (FEATURE_LIGHTS | FEATURE_INTO_CUBES))
        apply_lights(lighting, gl, program->uniforms);
    if (features & FEATURE_SURFACE_MAP) {
        const vec3s direction = glms_vec3_normalize(vec3_of(lighting->options.map_light_direction));
        gl->Uniform3fv(program->uniforms[UNIFORM_MAP_LIGHT_DIRECTION], 1, direction.raw);
    }
    if (features & FEATURE_INTO_CUBES)
        gl->Uniform4fv(program->uniforms[UNIFORM_TILE_BOUNDS],
                       (GLsizei)lighting->lights.cube_count * CUBE_FACES,
                       &lighting->casters.cubes.changes[0][0].left);
    if (features & (FEATURE_SUN_SHADOW | FEATURE_INTO_SUN))
        apply_sun(lighting, gl, program->uniforms);
    if (features & FEATURE_SUN_SHADOW) {
        bind_unfiltered(backend, UNIT_SUN, lighting->sun.texture);
        bind_unfiltered(backend, UNIT_SUN_CELLS, lighting->sun_cells.texture);
    }
    // Without receiver depths the sampler is not read, but some drivers complain if it has no
    // texture.
    if (features & FEATURE_SUN_SHADOW && !(features & FEATURE_INTO_SUN))
        bind_unfiltered(
            backend, UNIT_RECEIVER_DEPTH,
            (lighting->has_receiver_depth ? lighting->receiver_depth : lighting->sun).texture);
    if (features & FEATURE_CUBE_SHADOWS)
        bind_unfiltered(backend, UNIT_CUBES, lighting->cubes.texture);
    if (features & FEATURE_DEPTH_SPLIT) {
        gl->Uniform1i(program->uniforms[UNIFORM_DRAWS_FAR_SIDE], lighting->draws_far_side);
        bind_unfiltered(backend, UNIT_TRANSLUCENT_DEPTH, lighting->translucent_depth.texture);
    }
    if (program->uniforms[UNIFORM_WINDOW_TO_OFFSET] >= 0) {
        gl->UniformMatrix4fv(program->uniforms[UNIFORM_WINDOW_TO_OFFSET], 1, GL_FALSE,
                             window_to_offset(view).raw[0]);
        bind_unfiltered(backend, UNIT_DEPTH, lighting->scene_depth);
    }
}
