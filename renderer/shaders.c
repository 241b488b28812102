// The public call that builds shaders ahead of their use.
#include "common/allocator.h"
#include "renderer/back/rehearsal_plan.h"
#include "renderer/renderer.h"

#include <wisp/shaders.h>

// `renderer->rehearsed` must have room.
static wisp_status rehearse(wisp_renderer *renderer, const RehearsalInput *input,
                            const Rehearsal *rehearsal) {
    const GlState saved = gl_save_state(&renderer->backend.context);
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
