#include "renderer/front/visible_sprite.h"

#include "sprites/data/timeline.h"

VisibleSprite make_visible_sprite(const Camera *camera, double time, const wisp_entity *entity,
                                  const DrawState *state) {
    const Sequence *sequence = sprite_sequence(state->sprite, entity->animation.frame);
    const uint32_t rotations = sequence->info.rotations;
    const size_t view = rotations > 1 ? camera_pick_view(camera, entity, rotations) : 0;
    const Cell *cells = sequence->cells + view * sequence->info.steps;
    const bool once = entity->flags & WISP_ENTITY_ONCE;
    const double elapsed = timeline_elapsed(
        sequence, once ? WISP_PHASE_SPAWN : state->sprite->info.phase, &entity->animation, time);
    const TimelinePosition moment =
        timeline_at(sequence, once ? 1 : sequence->info.repeat, elapsed);
    VisibleSprite visible = {entity, state, cells[moment.step], cells[moment.next_step],
                             state->fades ? moment.progress : 0};
    if (entity->flags & WISP_ENTITY_MIRRORED) {
        visible.cell.flipped ^= true;
        visible.next_cell.flipped ^= true;
    }
    return visible;
}

Box2 visible_sprite_box(const Camera *camera, const VisibleSprite *visible) {
    const Sampling sampling = sampling_of(camera, visible->entity, visible->state);
    const Box2 a = make_image_quad(visible->state->resident, visible->cell, sampling).bounds;
    if (visible->fade == 0)
        return a;
    const Box2 b = make_image_quad(visible->state->resident, visible->next_cell, sampling).bounds;
    if (box_is_empty(a) || box_is_empty(b))
        return box_is_empty(a) ? b : a;
    return (Box2){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                  MAX(a.bottom, b.bottom)};
}
