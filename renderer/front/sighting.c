#include "renderer/front/sighting.h"

#include "sprites/data/timeline.h"

// The step of an endless loop, guessed as if its keyframes were of one length. False if that is
// wrong, or so near a boundary that only the timeline's own rounding can tell.
static bool guess_step(const Sequence *sequence, double elapsed, uint32_t *step) {
    const double MARGIN_MS = 1e-3, MOST_SECONDS = 1e7;
    const double plays = elapsed / sequence->info.cycle;
    if (!(elapsed > 0 && elapsed < MOST_SECONDS && plays < INT32_MAX) || sequence->info.repeat > 0)
        return false;
    const double share = plays - (double)(int32_t)plays,
                 position_ms = share * sequence->info.cycle * 1000;
    const uint32_t guess = (uint32_t)(int32_t)(share * (int32_t)sequence->keyframe_count);
    const Keyframe *keyframe = &sequence->keyframes[guess];
    *step = keyframe->step;
    const bool has_begun = (guess == 0) | (position_ms > keyframe[-(guess > 0)].end_ms);
    return has_begun & (position_ms < keyframe->end_ms - MARGIN_MS);
}

static void animate(Sighting *sighting, const Camera *camera, double time) {
    const wisp_entity *entity = sighting->entity;
    const Look *look = sighting->look;
    const Sequence *sequence = sprite_sequence(look->sprite, entity->animation.frame);
    const uint32_t rotations = sequence->info.rotations;
    const size_t view = rotations > 1 ? camera_pick_view(camera, entity, rotations) : 0;
    const Cell *cells = sequence->cells + view * sequence->info.steps;
    const bool once = entity->flags & WISP_ENTITY_ONCE;
    const double elapsed = timeline_elapsed(
        sequence, once ? WISP_PHASE_SPAWN : look->sprite->info.phase, &entity->animation, time);
    uint32_t step;
    if (!once && !look->fades && guess_step(sequence, elapsed, &step)) {
        sighting->cell = sighting->next_cell = cells[step];
        sighting->fade = 0;
        return;
    }
    const Moment moment = timeline_at(sequence, once ? 1 : sequence->info.repeat, elapsed);
    sighting->cell = cells[moment.step];
    sighting->next_cell = cells[moment.next_step];
    sighting->fade = look->fades ? moment.progress : 0;
}

void sightings_animate(Sighting *sightings, size_t count, const Camera *camera, double time) {
    for (Sighting *sighting = sightings; sighting < sightings + count; sighting++) {
        animate(sighting, camera, time);
        if (sighting->entity->flags & WISP_ENTITY_MIRRORED) {
            sighting->cell.flipped ^= true;
            sighting->next_cell.flipped ^= true;
        }
    }
}

bool sighting_add(QuadList *list, const Store *store, const Camera *camera,
                  const Sighting *sighting, const Shape *shape) {
    const Detail detail = detail_of(camera, sighting->entity, sighting->look);
    const Patch patch = patch_of(sighting->look->resident, sighting->cell, detail);
    if (sighting->fade == 0)
        return quad_list_add(list, store, shape, &patch, NULL, 0);
    const Patch next = patch_of(sighting->look->resident, sighting->next_cell, detail);
    return quad_list_add(list, store, shape, &patch, &next, sighting->fade);
}
