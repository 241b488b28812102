#include "engine/level/map_edits.h"

#include "engine/level/map_sprites.h"

MapEdits map_edits_take(const Level *level) {
    const Entities *entities = &level->entities;
    const Dictionary *own = level->map->entities.items;
    MapEdits edits = {0};
    for (size_t i = 0; i < entities->info.count; i++) {
        const EntityInfo *info = &entities->info.items[i];
        if (!info->map_entity)
            continue;
        MUST_PUSH(edits, (MapEdit){dictionary_hash(&own[info->map_entity - 1]),
                                   info->is_edited ? map_sprite_keys(level, i) : (Dictionary){0},
                                   {.id = info->id,
                                    .is_restored = info->is_restored,
                                    .fit = info->fit,
                                    .anchor = info->anchor},
                                   .index = info->map_entity - 1});
    }
    for (size_t i = 0; i < entities->removed.count; i++) {
        const size_t index = entities->removed.items[i];
        MUST_PUSH(edits, (MapEdit){dictionary_hash(&own[index]), .index = index});
    }
    return edits;
}

static int compare_edits(const void *first, const void *second) {
    const MapEdit *a = first, *b = second;
    const int order = memcmp(&a->before, &b->before, sizeof a->before);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

// Returns the edit for an entity with these keys, or null. If several entities have the same keys,
// each call gives the next of their edits.
static MapEdit *match_edit(const MapEdits *sorted, const Dictionary *keys) {
    if (sorted->count == 0)
        return NULL;
    const MapEdit wanted = {.before = dictionary_hash(keys)};
    size_t first = 0;
    for (size_t end = sorted->count; first < end;) {
        const size_t middle = (first + end) / 2;
        if (compare_edits(&sorted->items[middle], &wanted) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    const size_t next = first < sorted->count ? first + sorted->items[first].matched : first;
    if (next >= sorted->count || !hash_equal(sorted->items[next].before, wanted.before))
        return NULL;
    sorted->items[first].matched++;
    return &sorted->items[next];
}

// `edit` may be null. An entity that it does not remove gets its id and anchor back.
static void spawn_edited(Level *level, size_t index, const MapEdit *edit) {
    Entities *entities = &level->entities;
    if (edit && !edit->info.id) {
        MUST_PUSH(entities->removed, index);
        return;
    }
    const bool is_edited = edit && edit->after.count > 0;
    const size_t place = entities->info.count;
    map_sprite_spawn(level, is_edited ? &edit->after : &level->map->entities.items[index], index,
                     is_edited);
    if (edit && entities->info.count > place)
        entities_inherit(entities, place, &edit->info);
}

void map_edits_spawn(Level *level, MapEdits edits) {
    const size_t count = level->has_map_entities ? level->map->entities.count : 0;
    if (count > 0)
        class_sprites_read(&level->classes, &level->services->files, &level->services->log);
    if (edits.count > 0)
        qsort(edits.items, edits.count, sizeof *edits.items, compare_edits);
    entities_clear_map(&level->entities);
    for (size_t i = 0; i < count; i++) {
        MapEdit *edit = match_edit(&edits, &level->map->entities.items[i]);
        spawn_edited(level, i, edit);
        if (edit)
            edit->is_applied = true;
    }
    for (size_t i = 0; i < edits.count; i++) {
        MapEdit *edit = &edits.items[i];
        if (edit->info.is_restored && !edit->is_applied) {
            MUST_PUSH(level->map->entities, dictionary_copy(&edit->after));
            spawn_edited(level, level->map->entities.count - 1, edit);
        }
        dictionary_free(&edit->after);
    }
    free(edits.items);
}

void map_edits_bring_back(Level *level, wisp_entity entity, EntityInfo info,
                          const Dictionary *map_keys) {
    IndexList *removed = &level->entities.removed;
    EntityList *own = &level->map->entities;
    const Hash wanted = dictionary_hash(map_keys);
    info.map_entity = 0;
    info.is_edited = true;
    for (size_t i = 0; map_keys->count > 0 && !info.map_entity && i < removed->count; i++) {
        if (hash_equal(dictionary_hash(&own->items[removed->items[i]]), wanted)) {
            info.map_entity = removed->items[i] + 1;
            ARRAY_REMOVE(*removed, i);
        }
    }
    if (map_keys->count > 0 && !info.map_entity) {
        MUST_PUSH(*own, dictionary_copy(map_keys));
        info.map_entity = own->count;
        info.is_restored = true;
    }
    entities_add(&level->entities, entity, info);
}
