#include "engine/entities/entities.h"

#include "common/timing.h"
#include "engine/base/numbers.h"

#include <math.h>

void entities_free(Entities *entities) {
    entities_clear(entities);
    free(entities->drawn.items);
    free(entities->actors.items);
    free(entities->lights.items);
    free(entities->removed.items);
}

int32_t skin_number(const wisp_library *library, wisp_sprite sprite, const char *typed) {
    int32_t skin;
    wisp_find_skin(library, sprite, typed, &skin);
    if (skin < 0)
        parse_whole(typed, 0, INT32_MAX, &skin);
    return skin;
}

// A sequence that is named like a number wins over the number.
bool frame_number(const wisp_library *library, wisp_sprite sprite, const char *typed,
                  int32_t *frame) {
    wisp_find_sequence(library, sprite, typed, frame);
    return *frame >= 0 || parse_whole(typed, -INT32_MAX, INT32_MAX, frame);
}

static Actor with_own_strings(Actor actor) {
    char **strings[] = {&actor.name, &actor.label, &actor.frame, &actor.skin};
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        *strings[i] = *strings[i] ? string_copy(*strings[i]) : NULL;
    return actor;
}

static void mark_removed(Actor *actor) {
    free(actor->name);
    free(actor->label);
    free(actor->frame);
    free(actor->skin);
    *actor = (Actor){0};
}

static void rebind(const wisp_library *library, wisp_entity *entity, Actor *actor) {
    wisp_animation *animation = &entity->animation;
    if (actor->frame && frame_number(library, animation->sprite, actor->frame, &animation->frame))
        actor->first_frame = animation->frame;
    animation->frame = actor->first_frame;
    if (actor->skin)
        entity->skin = MAX(skin_number(library, animation->sprite, actor->skin), 0);
}

void entities_rebind(Entities *entities, wisp_sprite sprite) {
    entities_replace_sprite(entities, sprite, sprite);
}

void entities_replace_sprite(Entities *entities, wisp_sprite old, wisp_sprite sprite) {
    for (size_t i = 0; i < entities->actors.count; i++) {
        if (entities->drawn.items[i].animation.sprite.id == old.id) {
            entities->drawn.items[i].animation.sprite = sprite;
            rebind(entities->library, &entities->drawn.items[i], &entities->actors.items[i]);
        }
    }
}

// One from the map keeps its seed when the map is loaded again.
void entities_add(Entities *entities, wisp_entity entity, Actor actor) {
    entity.animation.seed = actor.map_entity ? (uint32_t)-actor.map_entity : ++entities->spawned;
    rebind(entities->library, &entity, &actor);
    MUST_PUSH(entities->drawn, entity);
    MUST_PUSH(entities->actors, with_own_strings(actor));
}

void entities_change(Entities *entities, size_t index, wisp_entity entity, Actor actor) {
    actor = with_own_strings(actor); // they may be the old one's
    actor.is_edited = true;
    mark_removed(&entities->actors.items[index]);
    entities->actors.items[index] = actor;
    entities->drawn.items[index] = entity;
}

IndexList entities_find(const Entities *entities, const char *name) {
    IndexList found = {0};
    for (int given = 1; given >= 0 && found.count == 0; given--)
        for (size_t i = 0; i < entities->actors.count; i++)
            if (entities->actors.items[i].is_named == given &&
                text_equal(entities->actors.items[i].name, given ? name : text_base_name(name)))
                MUST_PUSH(found, i);
    return found;
}

static void sweep_removed(Entities *entities) {
    size_t kept = 0;
    for (size_t i = 0; i < entities->actors.count; i++) {
        if (entities->actors.items[i].name) {
            entities->actors.items[kept] = entities->actors.items[i];
            entities->drawn.items[kept++] = entities->drawn.items[i];
        }
    }
    entities->actors.count = entities->drawn.count = kept;
}

void entities_remove(Entities *entities, const IndexList *indexes) {
    for (size_t i = 0; i < (indexes ? indexes->count : entities->actors.count); i++) {
        Actor *actor = &entities->actors.items[indexes ? indexes->items[i] : i];
        if (actor->map_entity)
            MUST_PUSH(entities->removed, actor->map_entity - 1);
        mark_removed(actor);
    }
    sweep_removed(entities);
}

void entities_clear(Entities *entities) {
    entities_remove(entities, NULL);
    entities->removed.count = 0;
    entities->spawned = 0; // the same commands give the same picture after any map
}

void entities_clear_map(Entities *entities) {
    for (size_t i = 0; i < entities->actors.count; i++)
        if (entities->actors.items[i].map_entity)
            mark_removed(&entities->actors.items[i]);
    sweep_removed(entities);
    entities->removed.count = 0;
}

// False once it has played to its end.
static bool update_one(const wisp_library *library, wisp_entity *entity, const Actor *actor,
                       double time) {
    wisp_animation *animation = &entity->animation;
    const bool once = entity->flags & WISP_ENTITY_ONCE;
    const wisp_sprite_info *sprite = wisp_get_sprite(library, animation->sprite);
    if (!sprite)
        return true;
    if (actor->framerate == 0)
        return time - animation->start + EDGE_SECONDS <
               wisp_get_sequence(library, animation->sprite, animation->frame)->cycle;
    const double steps = floor(fmax(time - actor->since + EDGE_SECONDS, 0) * actor->framerate);
    const double frame = MAX(actor->first_frame, 0) + steps;
    wisp_animate(animation, animation->sprite, (int32_t)fmod(frame, sprite->sequence_count),
                 actor->since + steps / actor->framerate);
    return !once || frame < sprite->sequence_count;
}

void entities_update(Entities *entities, double time) {
    bool any_ended = false;
    entities->lights.count = 0;
    for (size_t i = 0; i < entities->actors.count; i++) {
        wisp_entity *entity = &entities->drawn.items[i];
        Actor *actor = &entities->actors.items[i];
        if (actor->light.radius > 0) {
            memcpy(actor->light.origin, entity->origin, sizeof entity->origin);
            MUST_PUSH(entities->lights, actor->light);
        }
        if ((actor->framerate > 0 || entity->flags & WISP_ENTITY_ONCE) &&
            !update_one(entities->library, entity, actor, time)) {
            mark_removed(actor);
            any_ended = true;
        }
    }
    if (any_ended)
        sweep_removed(entities);
}
