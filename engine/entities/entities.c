#include "engine/entities/entities.h"

#include "engine/base/numbers.h"

#include <math.h>

// Keeps a time that falls on a frame's edge from landing a rounding error before it.
static const double EDGE_SECONDS = 2e-8;

void entities_free(Entities *entities) {
    entities_clear(entities);
    entities_release_unused(entities);
    free(entities->drawn.items);
    free(entities->actors.items);
    free(entities->sprites.items);
    free(entities->lights.items);
}

wisp_status entities_load_sprite(Entities *entities, const char *name, wisp_sprite *sprite) {
    const wisp_status status = wisp_load_sprite(entities->library, name, 0, sprite);
    for (size_t i = 0; i < entities->sprites.count; i++) {
        if (entities->sprites.items[i].id == sprite->id) {
            wisp_unload_sprite(entities->library, *sprite); // one reference is enough
            return status;
        }
    }
    if (sprite->id)
        MUST_PUSH(entities->sprites, *sprite);
    return status;
}

static bool is_in_use(const Entities *entities, wisp_sprite sprite) {
    for (size_t i = 0; i < entities->drawn.count; i++)
        if (entities->drawn.items[i].animation.sprite.id == sprite.id)
            return true;
    return false;
}

void entities_release_unused(Entities *entities) {
    for (size_t i = entities->sprites.count; i-- > 0;) {
        if (!is_in_use(entities, entities->sprites.items[i])) {
            wisp_unload_sprite(entities->library, entities->sprites.items[i]);
            ARRAY_REMOVE(entities->sprites, i);
        }
    }
}

int32_t skin_number(const wisp_library *library, wisp_sprite sprite, const char *typed) {
    int32_t skin;
    wisp_find_skin(library, sprite, typed, &skin);
    if (skin < 0)
        parse_whole(typed, 0, INT32_MAX, &skin);
    return skin;
}

void entities_add(Entities *entities, wisp_entity entity, Actor actor) {
    entity.animation.seed = ++entities->spawned;
    MUST_PUSH(entities->drawn, entity);
    MUST_PUSH(entities->actors, actor);
}

IndexList entities_find(const Entities *entities, const char *name) {
    IndexList found = {0};
    for (int given = 1; given >= 0 && found.count == 0; given--)
        for (size_t i = 0; i < entities->actors.count; i++)
            if (entities->actors.items[i].is_named == given &&
                text_equal(entities->actors.items[i].name, name))
                MUST_PUSH(found, i);
    return found;
}

static void mark_removed(Actor *actor) {
    free(actor->name);
    actor->name = NULL;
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
    for (size_t i = 0; i < indexes->count; i++)
        mark_removed(&entities->actors.items[indexes->items[i]]);
    sweep_removed(entities);
}

void entities_clear(Entities *entities) {
    for (size_t i = 0; i < entities->actors.count; i++)
        mark_removed(&entities->actors.items[i]);
    sweep_removed(entities);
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
