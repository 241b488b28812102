#include "renderer/back/shadow_pass.h"

#include "renderer/back/sprite_pass.h"
#include "renderer/back/texture_sides.h"

static const ShaderPair OCCLUDER_SHADER = {"occluder", "occluder.vert",
                                           .fragment = "occluder.frag"};
static const ShaderPair PATCH_SHADER = {"patch", "patch.vert", "patch.frag", .reads_table = true};
static const ShaderPair DARKEN_SHADER = {"darken", "screen.vert", .fragment = "darken.frag"};
static const ShaderPair SHOW_SHADER = {"shadow maps", "screen.vert",
                                       .fragment = "shadow_maps.frag"};

static const RenderTargetDesc SUN_MAP = {GL_RGBA16, "the top-down shadow",
                                         .fallback = "that shadow is not drawn"};
static const RenderTargetDesc SUN_CELL_MAP = {GL_R8, "the cells of the top-down shadow",
                                              .fallback = "that shadow is not drawn"};
static const RenderTargetDesc RECEIVER_DEPTH = {GL_RG16, "the surfaces under the top-down shadow",
                                                .fallback = "that shadow passes through floors",
                                                .has_mask = true};
static const RenderTargetDesc CUBE_MAPS = {GL_RGBA16, "the lights' shadows",
                                           .fallback = "lights shine through everything"};

typedef struct ShadowPass {
    RenderBackend *backend;
    const PassView *pass;
    FrameLighting *lighting;
    wisp_world *occluders;
    uint32_t *draws;
} ShadowPass;

// The maps need no depth buffer, because blending keeps the minimum of each colour channel and
// multiplies the alphas.
static void begin_maps(const GlContext *context) {
    const GladGLContext *gl = &context->calls;
    gl_set_blend(context,
                 (BlendState){{GL_ONE, GL_ONE, GL_ZERO, GL_SRC_ALPHA}, {GL_MIN, GL_FUNC_ADD}});
    gl->Disable(GL_SCISSOR_TEST);
    gl->Disable(GL_DEPTH_CLAMP); // clamping would disable the cube faces' near plane
}

// The four clip distances keep each triangle inside the bounds of its own tile.
static void set_casting(const GladGLContext *gl, bool is_casting) {
    (is_casting ? gl->Enable : gl->Disable)(GL_BLEND);
    for (GLenum i = 0; i < 4; i++)
        (is_casting ? gl->Enable : gl->Disable)(GL_CLIP_DISTANCE0 + i);
}

// Whatever is drawn next gets one depth, which differs from frame to frame, so the mask need never
// be cleared. A stale texel that happens to match is drawn to, but nothing reads it.
static void set_mask(const GladGLContext *gl, RenderTarget *target) {
    (target->mask ? gl->Enable : gl->Disable)(GL_DEPTH_TEST);
    if (!target->mask)
        return;
    const double depth = ++target->mask_value / (double)UINT8_MAX;
    gl->DepthRange(depth, depth);
    gl->DepthMask(GL_TRUE);
    gl->DepthFunc(GL_ALWAYS);
}

// Binds a map, clears the boxes that `patches` holds in the frame's texels, and sets up for
// casting. The rest of the map is left as it is. If it has a mask, only those boxes can then be
// drawn to.
static wisp_status begin_target(const ShadowPass *work, RenderTarget *target, TexelBlock patches) {
    RenderBackend *backend = work->backend;
    const GladGLContext *gl = &backend->context.calls;
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
    gl->Viewport(0, 0, target->width, target->height);
    const wisp_status status = programs_use(&backend->programs, &PATCH_SHADER, 0);
    if (status != WISP_OK)
        return status;
    set_casting(gl, false);
    set_mask(gl, target);
    gl->Uniform4ui(backend_uniform(backend, UNIFORM_BATCH), patches.address, patches.size,
                   (GLuint)target->width, (GLuint)target->height);
    backend_bind(backend, UNIT_FRAME, GL_TEXTURE_2D_ARRAY, backend->frame.texture, 0);
    draw_runs(backend, MIN(patches.size, RUN_QUADS), (patches.size + RUN_QUADS - 1) / RUN_QUADS);
    ++*work->draws;
    gl->DepthMask(GL_FALSE);
    gl->DepthFunc(GL_EQUAL);
    set_casting(gl, true);
    return WISP_OK;
}

static bool reserve_sun_map(const RenderBackend *backend, const FrameLighting *lighting,
                            RenderTarget *target, const RenderTargetDesc *desc) {
    const int32_t side = lighting->casters.sun.side;
    return render_target_reserve(target, backend, desc, CASCADES * side, side);
}

static bool reserve_sun_cells(const RenderBackend *backend, FrameLighting *lighting) {
    return render_target_reserve(&lighting->sun_cells, backend, &SUN_CELL_MAP, SUN_CELLS,
                                 CASCADES * SUN_CELLS);
}

static bool reserve_cubes(const RenderBackend *backend, FrameLighting *lighting) {
    const CubeMaps *cubes = &lighting->casters.cubes;
    return render_target_reserve(&lighting->cubes, backend, &CUBE_MAPS, CUBE_FACES * cubes->side,
                                 power_of_two_at_least((int32_t)cubes->row_count * cubes->side));
}

bool shadow_pass_reserve(const RenderBackend *backend, FrameLighting *lighting) {
    return (!lighting->has_sun ||
            (reserve_sun_cells(backend, lighting) &&
             reserve_sun_map(backend, lighting, &lighting->sun, &SUN_MAP) &&
             reserve_sun_map(backend, lighting, &lighting->receiver_depth, &RECEIVER_DEPTH))) &&
           (!lighting->has_cubes || reserve_cubes(backend, lighting));
}

static wisp_status begin_sun_target(const ShadowPass *work, RenderTarget *target,
                                    const RenderTargetDesc *desc) {
    return reserve_sun_map(work->backend, work->lighting, target, desc)
               ? begin_target(work, target, work->lighting->casters.sun_patches)
               : WISP_ERROR_MEMORY;
}

static bool upload_sun_cells(const ShadowPass *work) {
    const GladGLContext *gl = &work->backend->context.calls;
    FrameLighting *lighting = work->lighting;
    if (!reserve_sun_cells(work->backend, lighting))
        return false;
    gl->BindTexture(GL_TEXTURE_2D, lighting->sun_cells.texture);
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, SUN_CELLS, CASCADES * SUN_CELLS, GL_RED,
                      GL_UNSIGNED_BYTE, lighting->casters.sun.cells);
    return true;
}

// Draws the surfaces that world_select_occluders chose, once into each of `tiles` tiles.
static wisp_status draw_occluders(const ShadowPass *work, Features features, uint32_t first_tile,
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

static bool is_in_sun_shadow(const void *data, const SurfaceBounds *bounds) {
    const FrameLighting *lighting = data;
    return lighting->reaches_all ||
           sun_may_shadow(&lighting->casters.sun, bounds->center, bounds->half_size);
}

static bool is_in_light_radius(const void *light, const SurfaceBounds *bounds) {
    return light_reaches_bounds(bounds, light);
}

static wisp_status draw_sun(const ShadowPass *work) {
    FrameLighting *lighting = work->lighting;
    wisp_status status = upload_sun_cells(work) ? begin_sun_target(work, &lighting->sun, &SUN_MAP)
                                                : WISP_ERROR_MEMORY;
    if (status == WISP_OK)
        status =
            sprite_pass_draw(work->backend, work->pass, &lighting->casters.into_sun, work->draws);
    lighting->has_sun = status == WISP_OK;
    if (!lighting->has_sun || !work->occluders)
        return status;
    status = world_select_occluders(work->occluders, is_in_sun_shadow, lighting)
                 ? begin_sun_target(work, &lighting->receiver_depth, &RECEIVER_DEPTH)
                 : WISP_ERROR_MEMORY;
    lighting->has_receiver_depth = status == WISP_OK;
    return status == WISP_OK
               ? draw_occluders(work, FEATURE_INTO_SUN | FEATURE_SUN_SHADOW, 0, CASCADES)
               : status;
}

// Redraws the parts of the faces that differ from what the map holds.
static wisp_status draw_cubes(const ShadowPass *work) {
    FrameLighting *lighting = work->lighting;
    CubeMaps *cubes = &lighting->casters.cubes;
    if (!reserve_cubes(work->backend, lighting))
        return WISP_ERROR_MEMORY;
    const CubeSources sources = {lighting->cubes.version,
                                 work->occluders ? work->occluders->number : 0,
                                 work->backend->programs.version};
    cubes_find_changes(cubes, lighting->lights.cube_count, sources);
    wisp_status status = WISP_OK;
    if (cubes->changed_lights) {
        const TexelBlock patches =
            cubes->is_all_changed ? cubes->all_patches : cubes->changed_patches;
        status = begin_target(work, &lighting->cubes, patches);
        if (status == WISP_OK)
            status = sprite_pass_draw(work->backend, work->pass, &lighting->casters.into_cubes,
                                      work->draws);
    }
    for (uint32_t i = 0; status == WISP_OK && work->occluders && i < lighting->lights.cube_count;
         i++)
        if (cubes->changed_lights >> i & 1)
            status = world_select_occluders(work->occluders, is_in_light_radius,
                                            &lighting->lights.all.items[i])
                         ? draw_occluders(work, FEATURE_INTO_CUBES, i * CUBE_FACES, CUBE_FACES)
                         : WISP_ERROR_MEMORY;
    lighting->has_cubes = status == WISP_OK;
    cubes_record_drawing(cubes, lighting->lights.cube_count, sources, lighting->has_cubes);
    return status;
}

wisp_status shadow_pass_draw(RenderBackend *backend, const PassView *pass, FrameLighting *lighting,
                             wisp_world *occluders, uint32_t *draws) {
    uint32_t drawn = 0;
    const ShadowPass work = {backend, pass, lighting, occluders, &drawn};
    const GLuint framebuffer = gl_host_framebuffer(&backend->context, pass->view->framebuffer);
    if (!sprite_pass_upload(backend, lighting->casters.into_sun.frame))
        return WISP_ERROR_MEMORY;
    begin_maps(&backend->context);
    const wisp_status sun = lighting->casters.into_sun.batch_count > 0 ? draw_sun(&work) : WISP_OK;
    const wisp_status cubes = lighting->lights.cube_count > 0 ? draw_cubes(&work) : WISP_OK;
    backend->context.calls.DepthRange(0, 1);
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
