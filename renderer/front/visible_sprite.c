#include "renderer/front/visible_sprite.h"

#include "sprites/data/timeline.h"

// A fast path for an endless loop, which guesses the step as if all keyframes had the same
// duration. Returns false if the guess is wrong, or is so near a keyframe's end that timeline_at's
// rounding must decide.
static bool guess_step(const Sequence *sequence, double elapsed, uint32_t *step) {
    const double MARGIN_MS = 1e-3, MAX_SECONDS = 1e7;
    const double plays = elapsed / sequence->info.cycle;
    if (!(elapsed > 0 && elapsed < MAX_SECONDS && plays < INT32_MAX) || sequence->info.repeat > 0)
        return false;
    const double share = plays - (double)(int32_t)plays,
                 position_ms = share * sequence->info.cycle * 1000;
    const uint32_t guess = (uint32_t)(int32_t)(share * (int32_t)sequence->keyframe_count);
    const Keyframe *keyframe = &sequence->keyframes[guess];
    *step = keyframe->step;
    const bool has_begun = (guess == 0) | (position_ms > keyframe[-(guess > 0)].end_ms);
    return has_begun & (position_ms < keyframe->end_ms - MARGIN_MS);
}

static void animate(VisibleSprite *visible, const Camera *camera, double time) {
    const wisp_entity *entity = visible->entity;
    const DrawState *state = visible->state;
    const Sequence *sequence = sprite_sequence(state->sprite, entity->animation.frame);
    const uint32_t rotations = sequence->info.rotations;
    const size_t view = rotations > 1 ? camera_pick_view(camera, entity, rotations) : 0;
    const Cell *cells = sequence->cells + view * sequence->info.steps;
    const bool once = entity->flags & WISP_ENTITY_ONCE;
    const double elapsed = timeline_elapsed(
        sequence, once ? WISP_PHASE_SPAWN : state->sprite->info.phase, &entity->animation, time);
    uint32_t step;
    if (!once && !state->fades && guess_step(sequence, elapsed, &step)) {
        visible->cell = visible->next_cell = cells[step];
        visible->fade = 0;
        return;
    }
    const TimelinePosition moment =
        timeline_at(sequence, once ? 1 : sequence->info.repeat, elapsed);
    visible->cell = cells[moment.step];
    visible->next_cell = cells[moment.next_step];
    visible->fade = state->fades ? moment.progress : 0;
}

void visible_sprites_animate(VisibleSprite *sprites, size_t count, const Camera *camera,
                             double time) {
    for (VisibleSprite *visible = sprites; visible < sprites + count; visible++) {
        animate(visible, camera, time);
        if (visible->entity->flags & WISP_ENTITY_MIRRORED) {
            visible->cell.flipped ^= true;
            visible->next_cell.flipped ^= true;
        }
    }
}

bool visible_sprite_add_quads(QuadList *list, const ImageStore *store, const Camera *camera,
                              const VisibleSprite *visible, const QuadTemplate *base) {
    const Sampling sampling = sampling_of(camera, visible->entity, visible->state);
    const ImageQuad current = make_image_quad(visible->state->resident, visible->cell, sampling);
    if (visible->fade == 0)
        return quad_list_add(list, store, base, &current, NULL, 0);
    const ImageQuad next = make_image_quad(visible->state->resident, visible->next_cell, sampling);
    return quad_list_add(list, store, base, &current, &next, visible->fade);
}
