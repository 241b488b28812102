#include "renderer/quake/entities.h"

#include "common/allocator.h"

#include <math.h>
#include <string.h>

static float or_one(float value) {
    return value == 0 ? 1 : value;
}

static wisp_entity convert(const QuakeModel *model, const wisp_quake_entity *from, float white) {
    const ModelReplacement *change = &model->replacement;
    wisp_entity entity = wisp_make_entity(model->sprite, from->start);
    entity.animation.frame = change->frame >= 0 ? change->frame : from->frame;
    entity.animation.seed =
        from->number ? from->number
                     : (uint32_t)hash_bytes((Hash){0}, from->origin, sizeof from->origin).low;
    entity.skin = change->skin >= 0 ? change->skin : from->skin;
    entity.scale = or_one(from->scale) * change->scale;
    entity.alpha = or_one(from->alpha) * change->alpha;
    entity.flags = from->flags & ~(uint32_t)WISP_ENTITY_OWN_LIGHT;
    const bool has_tint = from->tint[0] != 0 || from->tint[1] != 0 || from->tint[2] != 0;
    for (int i = 0; i < 3; i++) {
        entity.origin[i] = from->origin[i] + change->offset[i] * or_one(from->scale);
        entity.angles[i] = from->angles[i];
        entity.tint[i] = (has_tint ? from->tint[i] : 1) * white;
    }
    return entity;
}

bool quake_add_static(QuakeEntities *entities, QuakeModels *models, StaticEntity added) {
    const QuakeModel *model = models_find(models, added.entity.model);
    added.entity.model = model ? model->name : NULL;
    return model && ARRAY_PUSH(entities->statics, added);
}

bool quake_add_entity(QuakeEntities *entities, QuakeModels *models,
                      const wisp_quake_entity *entity) {
    const QuakeModel *model = models_find(models, entity->model);
    if (!model || !ARRAY_RESERVE(entities->histories, (size_t)entity->number + 1) ||
        !ARRAY_RESERVE(entities->numbers, entities->numbers.count + 1))
        return false;
    while (entities->histories.count <= entity->number)
        entities->histories.items[entities->histories.count++] = (EntityHistory){0};
    return !model->sprite.id ||
           (ARRAY_PUSH(entities->drawn, convert(model, entity, entities->white)) &&
            ARRAY_PUSH(entities->numbers, entity->number));
}

// An engine gives a number to a new entity once the old one has been gone for a while. One that
// returns at the same place was only out of sight, and must not die or explode a second time.
static void animate(wisp_entity *entity, EntityHistory *history, double time) {
    const double LONGEST_GAP_SECONDS = 0.4;
    const bool has_moved = history->origin[0] != entity->origin[0] ||
                           history->origin[1] != entity->origin[1] ||
                           history->origin[2] != entity->origin[2];
    if (has_moved && fabs(time - history->seen_time) > LONGEST_GAP_SECONDS)
        history->animation = (wisp_animation){0};
    history->animation.seed = entity->animation.seed;
    wisp_animate(&history->animation, entity->animation.sprite, entity->animation.frame, time);
    entity->animation = history->animation;
    memcpy(history->origin, entity->origin, sizeof history->origin);
    history->seen_time = time;
}

bool quake_update_entities(QuakeEntities *entities, QuakeModels *models, wisp_renderer *renderer,
                           double time) {
    for (size_t i = 0; i < entities->drawn.count; i++)
        if (entities->numbers.items[i] > 0)
            animate(&entities->drawn.items[i],
                    &entities->histories.items[entities->numbers.items[i]], time);
    if (!entities->set && wisp_create_set(renderer, &entities->set) != WISP_OK)
        return false;
    for (; entities->count_in_set < entities->statics.count; entities->count_in_set++) {
        wisp_quake_entity *next = &entities->statics.items[entities->count_in_set].entity;
        next->start = isnan(next->start) ? time : next->start;
        const wisp_entity entity = convert(models_find(models, next->model), next, entities->white);
        if (entity.animation.sprite.id && wisp_add_member(entities->set, &entity, NULL) != WISP_OK)
            return false;
    }
    return true;
}

void quake_drop_set(QuakeEntities *entities, wisp_renderer *renderer) {
    if (entities->set)
        wisp_destroy_set(renderer, entities->set);
    entities->set = NULL;
    entities->count_in_set = 0;
}

void quake_remove_statics(QuakeEntities *entities, wisp_renderer *renderer, bool of_map,
                          bool spawned) {
    quake_drop_set(entities, renderer);
    size_t kept = 0;
    for (size_t i = 0; i < entities->statics.count; i++)
        if (!(entities->statics.items[i].is_spawned ? spawned : of_map))
            entities->statics.items[kept++] = entities->statics.items[i];
    entities->statics.count = kept;
}

void quake_entities_free(QuakeEntities *entities) {
    memory_free(entities->statics.items);
    memory_free(entities->histories.items);
    memory_free(entities->drawn.items);
    memory_free(entities->numbers.items);
    memory_free(entities->lights.items);
}
