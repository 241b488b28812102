#include "engine/level/entities.h"

#include "common/timing.h"
#include "engine/level/sprite_names.h"

#include <assert.h>
#include <math.h>

static const double REPLAY_PAUSE_SECONDS = 0.4;
static const float LEAST_MOVE = 0.01F; // in units; anything less is rounding

void entities_free(Entities *entities) {
    entities_clear(entities);
    free(entities->drawn.items);
    free(entities->members.items);
    free(entities->busy.items);
    free(entities->info.items);
    free(entities->lights.items);
    free(entities->removed.items);
    index_free(&entities->by_id);
    index_free(&entities->by_name);
    index_free(&entities->by_sprite);
}

EntityInfo entity_info_copy(EntityInfo info) {
    char **strings[] = {&info.name, &info.label, &info.frame, &info.skin};
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        *strings[i] = *strings[i] ? string_copy(*strings[i]) : NULL;
    return info;
}

void entity_info_free(EntityInfo *info) {
    free(info->name);
    free(info->label);
    free(info->frame);
    free(info->skin);
}

static Hash key_of_name(const char *name, bool is_named) {
    return hash_number(name_key(name), is_named);
}

void entities_publish(Entities *entities, size_t index) {
    if (entities->members.items[index].id)
        MUST(wisp_change_member(entities->set, entities->members.items[index],
                                &entities->drawn.items[index]) == WISP_OK);
}

static void append(Entities *entities, wisp_entity entity, EntityInfo info, wisp_member member) {
    assert(info.name && entities->drawn.count == entities->info.count);
    MUST_PUSH(entities->drawn, entity);
    MUST_PUSH(entities->members, member);
    MUST_PUSH(entities->info, info);
    entities->is_busy_stale = true;
    MUST(index_push(&entities->by_id, number_key(info.id)));
    MUST(index_push(&entities->by_name, key_of_name(info.name, info.is_named)));
    MUST(index_push(&entities->by_sprite, number_key(entity.animation.sprite.id)));
}

static void mark_removed(Entities *entities, size_t index) {
    if (entities->members.items[index].id)
        wisp_remove_member(entities->set, entities->members.items[index]);
    entities->members.items[index] = (wisp_member){0};
    entities->has_gaps = true;
    entity_info_free(&entities->info.items[index]);
    entities->info.items[index] = (EntityInfo){0};
    entities->drawn.items[index] = (wisp_entity){0};
    index_change(&entities->by_id, index, (Hash){0});
    index_change(&entities->by_name, index, (Hash){0});
    index_change(&entities->by_sprite, index, (Hash){0});
}

static void rebind(const wisp_library *library, wisp_entity *entity, EntityInfo *info) {
    wisp_animation *animation = &entity->animation;
    if (info->frame && frame_number(library, animation->sprite, info->frame, &animation->frame))
        info->first_frame = animation->frame;
    animation->frame = info->first_frame;
    if (info->skin)
        entity->skin = MAX(skin_number(library, animation->sprite, info->skin), 0);
}

static void follow_sprite(Entities *entities, wisp_entity *entity, EntityInfo *info) {
    if (!wisp_get_sprite(entities->library, entity->animation.sprite))
        return;
    wisp_entity moved = *entity;
    if (info->fit.largest > 0)
        moved.scale = fitted_scale(entities->library, entity->animation.sprite, info->fit);
    if (info->anchor.is_set)
        anchor_place(&info->anchor, entities->library, &moved);
    if (moved.scale == entity->scale && glm_vec3_eqv(moved.angles, entity->angles) &&
        glm_vec3_distance(moved.origin, entity->origin) < LEAST_MOVE)
        return;
    *entity = moved;
    if (info->anchor.is_from_class)
        return;
    info->is_edited |= info->map_entity > 0;
    entities->has_followed_anchor = true;
}

void entities_replace_sprite(Entities *entities, wisp_sprite old, wisp_sprite sprite) {
    const IndexList showing = index_find_all(&entities->by_sprite, number_key(old.id));
    for (size_t i = 0; i < showing.count; i++) {
        const size_t index = showing.items[i];
        entities->drawn.items[index].animation.sprite = sprite;
        index_change(&entities->by_sprite, index, number_key(sprite.id));
        rebind(entities->library, &entities->drawn.items[index], &entities->info.items[index]);
        follow_sprite(entities, &entities->drawn.items[index], &entities->info.items[index]);
        entities_publish(entities, index);
    }
    free(showing.items);
}

// A map's entity is seeded by its position in the map, so that a reload does not change its phase.
void entities_add(Entities *entities, wisp_entity entity, EntityInfo info) {
    if (info.map_entity || !info.id)
        entity.animation.seed = info.map_entity ? (uint32_t)-info.map_entity : ++entities->spawned;
    rebind(entities->library, &entity, &info);
    if (info.id || info.anchor.is_from_class)
        follow_sprite(entities, &entity, &info);
    if (!info.id)
        info.id = ++entities->last_id;
    wisp_member member = {0};
    MUST(!entities->set || wisp_add_member(entities->set, &entity, &member) == WISP_OK);
    append(entities, entity, entity_info_copy(info), member);
}

void entities_change(Entities *entities, size_t index, wisp_entity entity, EntityInfo info) {
    assert(index < entities->info.count && entities->info.items[index].name);
    info = entity_info_copy(info); // copy first, as they may be the strings that are freed next
    info.is_edited = true;
    entity_info_free(&entities->info.items[index]);
    entities->info.items[index] = info;
    entities->drawn.items[index] = entity;
    entities->is_busy_stale = true;
    entities_publish(entities, index);
    index_change(&entities->by_name, index, key_of_name(info.name, info.is_named));
}

void entities_restore(Entities *entities, size_t index, wisp_entity entity, EntityInfo info) {
    info.map_entity = entities->info.items[index].map_entity;
    info.is_restored = entities->info.items[index].is_restored;
    rebind(entities->library, &entity, &info);
    follow_sprite(entities, &entity, &info);
    entities_change(entities, index, entity, info);
}

void entities_inherit(Entities *entities, size_t index, const EntityInfo *previous) {
    EntityInfo *info = &entities->info.items[index];
    info->id = previous->id;
    if (!info->anchor.is_from_class && !previous->anchor.is_from_class)
        info->anchor = previous->anchor;
    info->fit = previous->fit;
    info->is_restored = previous->is_restored;
    index_change(&entities->by_id, index, number_key(info->id));
}

size_t entities_index_of(const Entities *entities, EntityId id) {
    return id ? index_find(&entities->by_id, number_key(id)) : INDEX_NONE;
}

// Closes the gaps. The other entities keep their order, because it decides ties in depth.
static void sweep_removed(Entities *entities) {
    const size_t count = entities->info.count;
    entities->info.count = entities->drawn.count = entities->members.count = 0;
    entities->has_gaps = false;
    entities->is_busy_stale = true;
    index_free(&entities->by_id);
    index_free(&entities->by_name);
    index_free(&entities->by_sprite);
    for (size_t i = 0; i < count; i++)
        if (entities->info.items[i].name)
            append(entities, entities->drawn.items[i], entities->info.items[i],
                   entities->members.items[i]);
}

void entities_remove(Entities *entities, const IndexList *indexes) {
    for (size_t i = 0; i < (indexes ? indexes->count : entities->info.count); i++) {
        const size_t index = indexes ? indexes->items[i] : i;
        if (entities->info.items[index].map_entity)
            MUST_PUSH(entities->removed, entities->info.items[index].map_entity - 1);
        mark_removed(entities, index);
    }
    if (!indexes)
        sweep_removed(entities);
}

void entities_clear(Entities *entities) {
    entities_remove(entities, NULL);
    entities->removed.count = 0;
    entities->has_followed_anchor = entities->is_held = false;
    entities->spawned = 0; // the same commands give the same picture after any map
}

void entities_clear_map(Entities *entities) {
    for (size_t i = 0; i < entities->info.count; i++)
        if (entities->info.items[i].map_entity)
            mark_removed(entities, i);
    sweep_removed(entities);
    entities->removed.count = 0;
}

// Steps the entity's frame. Returns false once an entity that plays once has reached its end.
static bool play(const wisp_library *library, wisp_entity *entity, const EntityInfo *info,
                 double time) {
    wisp_animation *animation = &entity->animation;
    const bool once = entity->flags & WISP_ENTITY_ONCE;
    const wisp_sprite_info *sprite = wisp_get_sprite(library, animation->sprite);
    if (!sprite)
        return true;
    if (info->framerate == 0)
        return time - animation->start + EDGE_SECONDS <
               wisp_get_sequence(library, animation->sprite, animation->frame)->cycle;
    const double steps = floor(fmax(time - info->since + EDGE_SECONDS, 0) * info->framerate);
    const double frame = MAX(info->first_frame, 0) + steps;
    wisp_animate(animation, animation->sprite, (int32_t)fmod(frame, sprite->sequence_count),
                 info->since + steps / info->framerate);
    return !once || frame < sprite->sequence_count;
}

// An entity with once=1 starts again at its very end, because it would be removed there.
static void replay(const wisp_library *library, wisp_entity *entity, EntityInfo *info,
                   double time) {
    wisp_animation *animation = &entity->animation;
    const wisp_sequence_info *sequence =
        wisp_get_sequence(library, animation->sprite, animation->frame);
    if (!sequence)
        return;
    const bool has_ended =
        entity->flags & WISP_ENTITY_ONCE
            ? !play(library, entity, info, time)
            : info->framerate == 0 && sequence->duration > 0 &&
                  time - animation->start > sequence->duration + REPLAY_PAUSE_SECONDS;
    if (has_ended)
        animation->start = info->since = time;
}

// Returns false if the entity has been removed.
static bool update_one(Entities *entities, size_t index, double time) {
    wisp_entity *entity = &entities->drawn.items[index];
    EntityInfo *info = &entities->info.items[index];
    const bool is_selected = info->id && info->id == entities->selected;
    if (is_selected && entities->is_held)
        return true;
    if (is_selected)
        replay(entities->library, entity, info, time);
    if ((info->framerate > 0 || entity->flags & WISP_ENTITY_ONCE) &&
        !play(entities->library, entity, info, time) && !is_selected)
        mark_removed(entities, index);
    entities_publish(entities, index);
    return info->name != NULL;
}

static void list_busy(Entities *entities) {
    entities->busy.count = 0;
    for (size_t i = 0; i < entities->info.count; i++) {
        const EntityInfo *info = &entities->info.items[i];
        if (info->framerate > 0 || info->light.radius > 0 ||
            entities->drawn.items[i].flags & WISP_ENTITY_ONCE)
            MUST_PUSH(entities->busy, i);
    }
    entities->is_busy_stale = false;
}

#ifndef NDEBUG
static bool are_all_published(const Entities *entities) {
    for (size_t i = 0; entities->set && i < entities->info.count; i++) {
        const void *published = wisp_get_member(entities->set, entities->members.items[i]);
        const void *drawn = &entities->drawn.items[i];
        if (!published || memcmp(published, drawn, sizeof(wisp_entity)) != 0)
            return false;
    }
    return true;
}
#endif

void entities_update(Entities *entities, double time) {
    const size_t selected = entities_index_of(entities, entities->selected);
    if (selected != INDEX_NONE)
        update_one(entities, selected, time);
    if (entities->is_busy_stale)
        list_busy(entities);
    entities->lights.count = 0;
    for (size_t i = 0; i < entities->busy.count; i++) {
        const size_t index = entities->busy.items[i];
        EntityInfo *info = &entities->info.items[index];
        if (index != selected)
            update_one(entities, index, time);
        if (info->light.radius > 0) {
            memcpy(info->light.origin, entities->drawn.items[index].origin,
                   sizeof info->light.origin);
            MUST_PUSH(entities->lights, info->light);
        }
    }
    if (entities->has_gaps)
        sweep_removed(entities);
    assert(are_all_published(entities));
}

// An entity that plays once counts from its own start, whatever its sprite's `phase`.
void entities_pose_held(const Entities *entities, wisp_entity *entity, double time) {
    if (!entities->is_held)
        return;
    entity->flags |= WISP_ENTITY_ONCE;
    entity->animation.start = time - entities->held_seconds;
}

IndexList entities_find(Entities *entities, const char *name, double time) {
    char *file = sprite_base_name(name);
    const Hash keys[] = {key_of_name(name, true), key_of_name(file, false)};
    free(file);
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
