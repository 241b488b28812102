// The public calls of the optional world pass.
#include "renderer/back/translucent_pass.h"
#include "renderer/renderer.h"

#include <stdlib.h>

wisp_status wisp_create_world(wisp_renderer *renderer, const wisp_world_desc *desc,
                              wisp_world **world) {
    if (world)
        *world = NULL;
    if (!world || !desc)
        return WISP_ERROR_ARGUMENT;
    *world = calloc(1, sizeof **world);
    if (!*world)
        return WISP_ERROR_MEMORY;
    const HostState host = gl_borrow(&renderer->backend.context);
    const wisp_status status = world_mesh_create(*world, &renderer->backend, desc);
    gl_give_back(&renderer->backend.context, &host);
    if (status != WISP_OK) {
        wisp_destroy_world(renderer, *world);
        *world = NULL;
    }
    return status;
}

void wisp_destroy_world(wisp_renderer *renderer, wisp_world *world) {
    if (world)
        world_mesh_destroy(world, &renderer->backend);
    free(world);
}

wisp_status wisp_update_lightmap(wisp_renderer *renderer, wisp_world *world, int32_t first_row,
                                 int32_t row_count, const uint8_t *rows) {
    if (!world || !rows || first_row < 0 || row_count < 0 ||
        row_count > world->lightmap_height - first_row)
        return WISP_ERROR_ARGUMENT;
    const Gl *context = &renderer->backend.context;
    const HostState host = gl_borrow(context);
    context->calls.BindTexture(GL_TEXTURE_2D, world->lightmap);
    context->calls.TexSubImage2D(GL_TEXTURE_2D, 0, 0, first_row, world->lightmap_width, row_count,
                                 GL_RGBA, GL_UNSIGNED_BYTE, rows);
    gl_give_back(context, &host);
    return WISP_OK;
}

static bool is_list(const uint32_t *surfaces, size_t count) {
    return surfaces ? count != WISP_ALL_SURFACES : count == 0 || count == WISP_ALL_SURFACES;
}

static SurfaceList list_of(const wisp_world *world, const uint32_t *surfaces, size_t count) {
    return (SurfaceList){surfaces, count == WISP_ALL_SURFACES ? world->surface_count : count};
}

wisp_status wisp_draw_world(wisp_renderer *renderer, wisp_world *world, const uint32_t *surfaces,
                            size_t count) {
    if (!world || !renderer->has_frame || !is_list(surfaces, count))
        return WISP_ERROR_ARGUMENT;
    wisp_status status = world_pass_select(world, &renderer->lighting,
                                           list_of(world, surfaces, count), SELECT_OPAQUE);
    if (status != WISP_OK)
        return status;
    Backend *backend = &renderer->backend;
    const PassView pass = frame_pass(renderer);
    const HostState host = gl_borrow(&backend->context);
    backend_begin_pass(backend, &pass, DEPTH_WRITE);
    status = world_pass_draw(backend, &pass, world, 0, &renderer->stats.world_draws);
    gl_give_back(&backend->context, &host);
    return status;
}

wisp_status wisp_draw_translucent(wisp_renderer *renderer, wisp_world *world,
                                  const uint32_t *surfaces, size_t count) {
    if (!world || !renderer->has_frame)
        return wisp_draw_blended(renderer);
    if (!is_list(surfaces, count))
        return WISP_ERROR_ARGUMENT;
    renderer->is_mid_frame = false;
    const PassView pass = frame_pass(renderer);
    const TranslucentWork work = {.backend = &renderer->backend,
                                  .pass = &pass,
                                  .lighting = &renderer->lighting,
                                  .sprites = &renderer->scene.blended,
                                  .pages = renderer->atlas.store.pages.texture,
                                  .world = world,
                                  .surfaces = list_of(world, surfaces, count),
                                  .stats = &renderer->stats};
    const HostState host = gl_borrow(&renderer->backend.context);
    const wisp_status status = begin_quad_pass(renderer, &pass, work.sprites, DEPTH_TEST)
                                   ? translucent_pass_draw(&work)
                                   : WISP_ERROR_MEMORY;
    gl_give_back(&renderer->backend.context, &host);
    return status;
}
