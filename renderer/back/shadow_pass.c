#include "renderer/back/shadow_pass.h"

#include "renderer/back/sprite_pass.h"

static const ShaderPair OCCLUDER_SHADER = {"occluder", "occluder.vert", "occluder.frag"};
static const ShaderPair DARKEN_SHADER = {"darken", "screen.vert", "darken.frag"};
static const ShaderPair SHOW_SHADER = {"shadow maps", "screen.vert", "shadow_maps.frag"};

static const RenderTargetDesc SUN_MAP = {GL_RGBA16, "the top-down shadow",
                                         "that shadow is not drawn"};
static const RenderTargetDesc RECEIVER_DEPTH = {GL_RG16, "the surfaces under the top-down shadow",
                                                "that shadow passes through floors"};
static const RenderTargetDesc CUBE_MAPS = {GL_RGBA16, "the lights' shadows",
                                           "lights shine through everything"};

typedef struct ShadowPass {
    RenderBackend *backend;
    const PassView *pass;
    FrameLighting *lighting;
    wisp_world *occluders;
    uint32_t *draws;
} ShadowPass;

// The maps need no depth buffer, because blending keeps the minimum of each colour channel and
// multiplies the alphas. The four clip distances keep each triangle inside its own tile.
static void begin_maps(const GlContext *context) {
    const GladGLContext *gl = &context->calls;
    gl->Enable(GL_BLEND);
    gl_set_blend(context,
                 (BlendState){{GL_ONE, GL_ONE, GL_ZERO, GL_SRC_ALPHA}, {GL_MIN, GL_FUNC_ADD}});
    gl->Disable(GL_SCISSOR_TEST);
    gl->Disable(GL_DEPTH_CLAMP); // clamping would disable the cube faces' near plane
    for (GLenum i = 0; i < 4; i++)
        gl->Enable(GL_CLIP_DISTANCE0 + i);
}

static void clear_part(const GladGLContext *gl, wisp_rect part) {
    gl->Enable(GL_SCISSOR_TEST);
    gl->Scissor(part.x, part.y, part.width, part.height);
    gl->ClearBufferfv(GL_COLOR, 0, (const GLfloat[]){1, 1, 1, 1});
    gl->Disable(GL_SCISSOR_TEST);
}

// Only the part of each cascade that casters cover is cleared, drawn and read, so a few casters
// cost little.
static bool begin_sun_target(const ShadowPass *work, RenderTarget *target,
                             const RenderTargetDesc *desc) {
    const GladGLContext *gl = &work->backend->context.calls;
    const SunShadow *sun = &work->lighting->casters.sun;
    if (!render_target_reserve(target, work->backend, desc, CASCADES * sun->side, sun->side))
        return false;
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
    gl->Viewport(0, 0, CASCADES * sun->side, sun->side);
    const float half = (float)sun->side / 2;
    for (int32_t i = 0; i < CASCADES; i++) {
        const Box2 used = sun->cascades[i].used;
        const int32_t margin = 3; // texels; the filter reads beyond the used part
        if (used.left < used.right)
            clear_part(gl,
                       (wisp_rect){i * sun->side + (int32_t)((used.left + 1) * half) - margin,
                                   (int32_t)((used.top + 1) * half) - margin,
                                   (int32_t)((used.right - used.left) * half) + 2 * margin + 2,
                                   (int32_t)((used.bottom - used.top) * half) + 2 * margin + 2});
    }
    return true;
}

// Draws the surfaces that world_select_occluders chose, once into each of `tiles` tiles.
static wisp_status draw_occluders(const ShadowPass *work, uint32_t features, uint32_t first_tile,
                                  GLsizei tiles) {
    const GladGLContext *gl = &work->backend->context.calls;
    const wisp_status status =
        world_bind_drawn(work->occluders, work->backend, UPLOAD_COPIED)
            ? pass_use_program(work->backend, work->pass, &OCCLUDER_SHADER, features)
            : WISP_ERROR_MEMORY;
    if (status != WISP_OK)
        return status;
    gl->Uniform1i(backend_uniform(work->backend, UNIFORM_FIRST_TILE), (GLint)first_tile);
    gl->DrawElementsInstanced(GL_TRIANGLES, (GLsizei)work->occluders->drawn_indices.count,
                              GL_UNSIGNED_INT, NULL, tiles);
    ++*work->draws;
    return WISP_OK;
}

static bool is_in_sun_shadow(const void *sun, const SurfaceBounds *bounds) {
    return sun_may_shadow(sun, bounds->center, bounds->half_size);
}

static bool is_in_light_radius(const void *light, const SurfaceBounds *bounds) {
    return light_reaches_bounds(bounds, light);
}

static wisp_status draw_sun(const ShadowPass *work) {
    FrameLighting *lighting = work->lighting;
    if (!begin_sun_target(work, &lighting->sun, &SUN_MAP))
        return WISP_ERROR_MEMORY;
    const wisp_status status =
        sprite_pass_draw(work->backend, work->pass, &lighting->casters.into_sun, work->draws);
    lighting->has_sun = status == WISP_OK;
    if (!lighting->has_sun || !work->occluders)
        return status;
    if (!begin_sun_target(work, &lighting->receiver_depth, &RECEIVER_DEPTH) ||
        !world_select_occluders(work->occluders, is_in_sun_shadow, &lighting->casters.sun))
        return WISP_ERROR_MEMORY;
    lighting->has_receiver_depth = true;
    return draw_occluders(work, FEATURE_INTO_SUN | FEATURE_SUN_SHADOW, 0, CASCADES);
}

static wisp_status draw_cubes(const ShadowPass *work) {
    const GladGLContext *gl = &work->backend->context.calls;
    FrameLighting *lighting = work->lighting;
    const int32_t side = cube_side(&lighting->options), rows = (int32_t)lighting->lights.cube_count;
    if (!render_target_reserve(&lighting->cubes, work->backend, &CUBE_MAPS, CUBE_FACES * side,
                               rows * side))
        return WISP_ERROR_MEMORY;
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, lighting->cubes.framebuffer);
    gl->Viewport(0, 0, CUBE_FACES * side, rows * side);
    clear_part(gl, (wisp_rect){0, 0, CUBE_FACES * side, rows * side});
    wisp_status status =
        sprite_pass_draw(work->backend, work->pass, &lighting->casters.into_cubes, work->draws);
    for (int32_t i = 0; status == WISP_OK && work->occluders && i < rows; i++)
        status =
            world_select_occluders(work->occluders, is_in_light_radius,
                                   &lighting->lights.all.items[i])
                ? draw_occluders(work, FEATURE_INTO_CUBES, (uint32_t)i * CUBE_FACES, CUBE_FACES)
                : WISP_ERROR_MEMORY;
    lighting->has_cubes = status == WISP_OK;
    return status;
}

wisp_status shadow_pass_draw(RenderBackend *backend, const PassView *pass, FrameLighting *lighting,
                             wisp_world *occluders, uint32_t *draws) {
    uint32_t drawn = 0;
    const ShadowPass work = {backend, pass, lighting, occluders, &drawn};
    const GLuint framebuffer = gl_host_framebuffer(&backend->context, pass->view->framebuffer);
    begin_maps(&backend->context);
    const wisp_status sun = lighting->casters.into_sun.batch_count > 0 ? draw_sun(&work) : WISP_OK;
    const wisp_status cubes = lighting->lights.cube_count > 0 ? draw_cubes(&work) : WISP_OK;
    backend->context.calls.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    *draws += drawn;
    return sun != WISP_OK ? sun : cubes;
}

// Sets up one triangle that covers the viewport. gl_VertexID could supply its corners, but a
// compatibility context may draw nothing unless attribute 0 is an array.
static wisp_status begin_screen_pass(RenderBackend *backend, const PassView *pass,
                                     const ShaderPair *shader) {
    static const GLfloat CORNERS_AROUND[3][2] = {{-1, -1}, {3, -1}, {-1, 3}};
    const GladGLContext *gl = &backend->context.calls;
    pass_begin(backend, pass, DEPTH_NONE);
    gl->BindVertexArray(backend->screen_array);
    if (!stream_write(&backend->quads, gl, backend->host, GL_ARRAY_BUFFER, CORNERS_AROUND,
                      sizeof CORNERS_AROUND))
        return WISP_ERROR_MEMORY;
    set_attribute_pointer(gl, 0, (VertexAttribute){2, GL_FLOAT, 0}, sizeof CORNERS_AROUND[0], 0);
    return pass_use_program(backend, pass, shader, lighting_features(pass->lighting));
}

wisp_status shadow_pass_darken(RenderBackend *backend, const PassView *pass, float map_light,
                               uint32_t *draws) {
    const GladGLContext *gl = &backend->context.calls;
    const wisp_status status = begin_screen_pass(backend, pass, &DARKEN_SHADER);
    if (status != WISP_OK)
        return status;
    gl->Uniform2f(backend_uniform(backend, UNIFORM_DARKENING), fmaxf(map_light, 0.01F),
                  pass->view->reversed_depth ? 0 : 1);
    const int32_t *viewport = pass->view->viewport;
    gl->Uniform4i(backend_uniform(backend, UNIFORM_VIEWPORT), MAX(viewport[0], 0),
                  MAX(viewport[1], 0), viewport[0] + viewport[2] - 1,
                  viewport[1] + viewport[3] - 1);
    gl_set_blend(&backend->context, (BlendState){{GL_ZERO, GL_SRC_COLOR, GL_ZERO, GL_ONE},
                                                 {GL_FUNC_ADD, GL_FUNC_ADD}});
    gl->DrawArrays(GL_TRIANGLES, 0, 3);
    ++*draws;
    return WISP_OK;
}

wisp_status shadow_pass_show(RenderBackend *backend, const PassView *pass, uint32_t *draws) {
    const GladGLContext *gl = &backend->context.calls;
    const wisp_status status = begin_screen_pass(backend, pass, &SHOW_SHADER);
    if (status != WISP_OK)
        return status;
    const int32_t *viewport = pass->view->viewport;
    const float rows = 2 + (float)pass->lighting->lights.cube_count;
    gl->Uniform3f(backend_uniform(backend, UNIFORM_GRID), (float)viewport[0],
                  (float)(viewport[1] + viewport[3]),
                  fminf((float)viewport[2] / CUBE_FACES, (float)viewport[3] / rows));
    gl->DrawArrays(GL_TRIANGLES, 0, 3);
    ++*draws;
    return WISP_OK;
}
