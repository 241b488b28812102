// The public call that builds shaders ahead of their use.
#include "common/allocator.h"
#include "renderer/back/rehearsal_plan.h"
#include "renderer/back/texture_sides.h"
#include "renderer/renderer.h"

#include <wisp/shaders.h>

// llvmpipe's shader depends on each texture's format and on whether its side is a power of two, so
// the rehearsals need a small array that matches the compressed pages in both. If the driver
// refuses that array, the first compressed sprite builds the shader.
static void add_compressed_stand_in(wisp_renderer *renderer) {
    RenderBackend *backend = &renderer->backend;
    if (backend->compressed_stand_in || !store_can_compress(&renderer->atlas.store) ||
        renderer->options.sprite_compression == WISP_COMPRESS_NEVER)
        return;
    const int32_t page_side = renderer->atlas.store.pages.side;
    const int32_t side = (is_power_of_two(page_side) ? 1 : 3) * COMPRESSED_GRID;
    backend->compressed_stand_in = texture_allocate_now(
        &renderer->atlas.allocator, (TextureShape){side, 1, .is_compressed = true});
}

// `renderer->rehearsed` must have room.
static wisp_status rehearse(wisp_renderer *renderer, const RehearsalInput *input,
                            const Rehearsal *rehearsal) {
    const GlState saved = gl_save_state(&renderer->backend.context);
    add_compressed_stand_in(renderer);
    const wisp_status status = rehearsal_run(input, rehearsal);
    gl_restore_state(&renderer->backend.context, &saved);
    renderer->rehearsed.items[renderer->rehearsed.count++] = *rehearsal;
    return status;
}

wisp_status wisp_build_shaders(wisp_renderer *renderer, const wisp_view *view, wisp_world *world,
                               uint32_t flags, uint32_t *remaining) {
    const PublicCall call = THIS_CALL(renderer);
    if (remaining)
        *remaining = 0;
    if (!check_view(call, "view", view) ||
        !CHECK_ARGUMENT(call,
                        !(flags & ~(uint32_t)(WISP_BUILD_DARKENING | WISP_BUILD_CASTERS |
                                              WISP_BUILD_FLARES | WISP_BUILD_UNORDERED)),
                        "flags has an unknown bit"))
        return WISP_ERROR_ARGUMENT;
    renderer->has_frame = renderer->is_mid_frame = false;
    wisp_status status = wisp_sync_sprites(renderer);
    const DrawStates *states = &renderer->draw_states;
    if (!update_table(renderer, &(wisp_view){0}) || states->count <= BLOB_SLOT ||
        !states->items[BLOB_SLOT].sprite)
        return WISP_ERROR_MEMORY;

    Rehearsals plan = {0};
    const PlanInput wanted = {states, &renderer->options, view, world, flags, &renderer->rehearsed};
    const RehearsalInput input = {&renderer->backend,
                                  &renderer->atlas.store,
                                  &renderer->table,
                                  &states->items[BLOB_SLOT],
                                  view,
                                  world};
    const bool is_planned =
        rehearsals_plan(&plan, &wanted) &&
        ARRAY_RESERVE(renderer->rehearsed, renderer->rehearsed.count + plan.count);
    const size_t steps = remaining ? MIN(plan.count, 1) : plan.count;
    for (size_t i = 0; is_planned && i < steps; i++)
        status = first_error(status, rehearse(renderer, &input, &plan.items[i]));
    if (is_planned && remaining)
        *remaining = (uint32_t)(plan.count - steps);
    memory_free(plan.items);
    return is_planned ? status : WISP_ERROR_MEMORY;
}
