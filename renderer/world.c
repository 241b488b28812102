// The public calls of the optional world pass.
#include "common/allocator.h"
#include "renderer/atlas/gl_errors.h"
#include "renderer/back/translucent_pass.h"
#include "renderer/frame.h"

wisp_status wisp_create_world(wisp_renderer *renderer, const wisp_world_desc *desc,
                              wisp_world **world) {
    if (world)
        *world = NULL;
    const PublicCall call = THIS_CALL(renderer);
    if (!CHECK_NOT_NULL(call, world) || !check_world_desc(call, desc))
        return WISP_ERROR_ARGUMENT;
    *world = memory_zeroed(1, sizeof **world);
    if (!*world)
        return WISP_ERROR_MEMORY;
    (*world)->number = ++renderer->worlds_created;
    const GlState saved = gl_save_state(&renderer->backend.context);
    const wisp_status status = world_mesh_create(*world, &renderer->backend, desc);
    gl_restore_state(&renderer->backend.context, &saved);
    if (status != WISP_OK) {
        wisp_destroy_world(renderer, *world);
        *world = NULL;
    }
    return status;
}

void wisp_destroy_world(wisp_renderer *renderer, wisp_world *world) {
    if (world)
        world_mesh_destroy(world, &renderer->backend);
    memory_free(world);
}

wisp_status wisp_update_lightmap(wisp_renderer *renderer, wisp_world *world, int32_t first_row,
                                 int32_t row_count, const uint8_t *rows) {
    const PublicCall call = THIS_CALL(renderer);
    if (!CHECK_NOT_NULL(call, world) || !CHECK_NOT_NULL(call, rows) ||
        !CHECK_RANGE(call, first_row, 0, world->lightmap_height) ||
        !CHECK_RANGE(call, row_count, 0, world->lightmap_height - first_row))
        return WISP_ERROR_ARGUMENT;
    const GlContext *context = &renderer->backend.context;
    const GlState saved = gl_save_state(context);
    const bool checks = !context->host_resets_state;
    if (checks)
        gl_take_errors(&context->calls);
    context->calls.BindTexture(GL_TEXTURE_2D, world->lightmap);
    context->calls.TexSubImage2D(GL_TEXTURE_2D, 0, 0, first_row, world->lightmap_width, row_count,
                                 GL_RGBA, GL_UNSIGNED_BYTE, rows);
    const bool has_failed = checks && gl_take_errors(&context->calls);
    gl_restore_state(context, &saved);
    if (has_failed && is_first_warning(renderer, WARN_LIGHTMAP_UPDATE))
        host_log(call.host, WISP_LOG_ERROR, "the driver refused new rows for the lightmap");
    return has_failed ? WISP_ERROR_MEMORY : WISP_OK;
}

static HostSurfaceList list_of(const wisp_world *world, const uint32_t *surfaces, size_t count) {
    return (HostSurfaceList){surfaces, count == WISP_ALL_SURFACES ? world->surface_count : count};
}

wisp_status wisp_draw_world(wisp_renderer *renderer, wisp_world *world, const uint32_t *surfaces,
                            size_t count) {
    const PublicCall call = THIS_CALL(renderer);
    if (!CHECK_NOT_NULL(call, world) || !check_frame(call, renderer) ||
        !check_surface_list(call, world, surfaces, count))
        return WISP_ERROR_ARGUMENT;
    if (renderer->lighting.lights.in_view_count > MAX_SHADER_LIGHTS)
        WARN_ONCE(renderer, WARN_LIGHT_COUNT,
                  "%zu lights are in view, but only the nearest %d light the world",
                  renderer->lighting.lights.in_view_count, MAX_SHADER_LIGHTS);
    wisp_status status = world_pass_select(world, &renderer->lighting,
                                           list_of(world, surfaces, count), SELECT_OPAQUE);
    if (status != WISP_OK)
        return status;
    RenderBackend *backend = &renderer->backend;
    const PassView pass = frame_pass(renderer);
    const GlState saved = gl_save_state(&backend->context);
    pass_begin(backend, &pass, DEPTH_WRITE);
    status = world_pass_draw(backend, &pass, world, 0, &renderer->stats.world_draws);
    gl_restore_state(&backend->context, &saved);
    return status;
}

wisp_status wisp_draw_translucent(wisp_renderer *renderer, wisp_world *world,
                                  const uint32_t *surfaces, size_t count) {
    const PublicCall call = THIS_CALL(renderer);
    if (!check_frame(call, renderer) ||
        (world && !check_surface_list(call, world, surfaces, count)))
        return WISP_ERROR_ARGUMENT;
    if (!world || (!world->has_clear_materials && !world->pictures.texture))
        return wisp_draw_blended(renderer);
    renderer->is_mid_frame = false;
    const PassView pass = frame_pass(renderer);
    const TranslucentPass work = {.backend = &renderer->backend,
                                  .pass = &pass,
                                  .lighting = &renderer->lighting,
                                  .sprites = &renderer->scene.blended,

                                  .world = world,
                                  .surfaces = list_of(world, surfaces, count),
                                  .stats = &renderer->stats};
    const GlState saved = gl_save_state(&renderer->backend.context);
    const wisp_status begun = begin_sprite_pass(renderer, &pass, work.sprites, DEPTH_TEST);
    const wisp_status drawn = translucent_pass_draw(&work);
    gl_restore_state(&renderer->backend.context, &saved);
    return first_error(drawn, begun);
}
