#include "engine/entities/entities.h"

#include "common/timing.h"

#include <math.h>

void entities_free(Entities *entities) {
    entities_clear(entities);
    free(entities->drawn.items);
    free(entities->actors.items);
    free(entities->lights.items);
    free(entities->removed.items);
    index_free(&entities->by_name);
    index_free(&entities->by_sprite);
}

static Actor with_own_strings(Actor actor) {
    char **strings[] = {&actor.name, &actor.label, &actor.frame, &actor.skin};
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        *strings[i] = *strings[i] ? string_copy(*strings[i]) : NULL;
    return actor;
}

static void free_strings(Actor *actor) {
    free(actor->name);
    free(actor->label);
    free(actor->frame);
    free(actor->skin);
}

static Hash key_of_name(const char *name, bool is_named) {
    return hash_number(name_key(name), is_named);
}

static void append(Entities *entities, wisp_entity entity, Actor actor) {
    MUST_PUSH(entities->drawn, entity);
    MUST_PUSH(entities->actors, actor);
    MUST(index_push(&entities->by_name, key_of_name(actor.name, actor.is_named)));
    MUST(index_push(&entities->by_sprite, number_key(entity.animation.sprite.id)));
}

static void mark_removed(Entities *entities, size_t index) {
    free_strings(&entities->actors.items[index]);
    entities->actors.items[index] = (Actor){0};
    entities->drawn.items[index] = (wisp_entity){0};
    index_change(&entities->by_name, index, (Hash){0});
    index_change(&entities->by_sprite, index, (Hash){0});
}

static void rebind(const wisp_library *library, wisp_entity *entity, Actor *actor) {
    wisp_animation *animation = &entity->animation;
    if (actor->frame && frame_number(library, animation->sprite, actor->frame, &animation->frame))
        actor->first_frame = animation->frame;
    animation->frame = actor->first_frame;
    if (actor->skin)
        entity->skin = MAX(skin_number(library, animation->sprite, actor->skin), 0);
}

void entities_replace_sprite(Entities *entities, wisp_sprite old, wisp_sprite sprite) {
    const IndexList showing = index_find_all(&entities->by_sprite, number_key(old.id));
    for (size_t i = 0; i < showing.count; i++) {
        const size_t index = showing.items[i];
        entities->drawn.items[index].animation.sprite = sprite;
        index_change(&entities->by_sprite, index, number_key(sprite.id));
        rebind(entities->library, &entities->drawn.items[index], &entities->actors.items[index]);
    }
    free(showing.items);
}

// One from the map keeps its seed when the map is loaded again.
void entities_add(Entities *entities, wisp_entity entity, Actor actor) {
    entity.animation.seed = actor.map_entity ? (uint32_t)-actor.map_entity : ++entities->spawned;
    rebind(entities->library, &entity, &actor);
    append(entities, entity, with_own_strings(actor));
}

void entities_change(Entities *entities, size_t index, wisp_entity entity, Actor actor) {
    actor = with_own_strings(actor); // they may be the old one's
    actor.is_edited = true;
    free_strings(&entities->actors.items[index]);
    entities->actors.items[index] = actor;
    entities->drawn.items[index] = entity;
    index_change(&entities->by_name, index, key_of_name(actor.name, actor.is_named));
}

// The rest keep their order, which settles ties in depth.
static void sweep_removed(Entities *entities) {
    const size_t count = entities->actors.count;
    entities->actors.count = entities->drawn.count = 0;
    index_free(&entities->by_name);
    index_free(&entities->by_sprite);
    for (size_t i = 0; i < count; i++)
        if (entities->actors.items[i].name)
            append(entities, entities->drawn.items[i], entities->actors.items[i]);
}

void entities_remove(Entities *entities, const IndexList *indexes) {
    for (size_t i = 0; i < (indexes ? indexes->count : entities->actors.count); i++) {
        const size_t index = indexes ? indexes->items[i] : i;
        if (entities->actors.items[index].map_entity)
            MUST_PUSH(entities->removed, entities->actors.items[index].map_entity - 1);
        mark_removed(entities, index);
    }
    if (!indexes)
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
            mark_removed(entities, i);
    sweep_removed(entities);
    entities->removed.count = 0;
}

// False once it has played to its end.
static bool play(const wisp_library *library, wisp_entity *entity, const Actor *actor,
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

// False if it is gone.
static bool update_one(Entities *entities, size_t index, double time) {
    wisp_entity *entity = &entities->drawn.items[index];
    const Actor *actor = &entities->actors.items[index];
    if ((actor->framerate > 0 || entity->flags & WISP_ENTITY_ONCE) &&
        !play(entities->library, entity, actor, time))
        mark_removed(entities, index);
    return actor->name != NULL;
}

void entities_update(Entities *entities, double time) {
    bool are_all_there = true;
    entities->lights.count = 0;
    for (size_t i = 0; i < entities->actors.count; i++) {
        are_all_there &= update_one(entities, i, time);
        Actor *actor = &entities->actors.items[i];
        if (actor->light.radius > 0) {
            memcpy(actor->light.origin, entities->drawn.items[i].origin,
                   sizeof actor->light.origin);
            MUST_PUSH(entities->lights, actor->light);
        }
    }
    if (!are_all_there)
        sweep_removed(entities);
}

IndexList entities_find(Entities *entities, const char *name, double time) {
    const Hash keys[] = {key_of_name(name, true), key_of_name(text_base_name(name), false)};
    IndexList found = {0};
    for (size_t k = 0; k < COUNT_OF(keys) && found.count == 0; k++) {
        const IndexList places = index_find_all(&entities->by_name, keys[k]);
        for (size_t i = 0; i < places.count; i++)
            if (update_one(entities, places.items[i], time))
                MUST_PUSH(found, places.items[i]);
        free(places.items);
    }
    return found;
}
