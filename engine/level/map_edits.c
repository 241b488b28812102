#include "engine/level/map_edits.h"

#include "engine/level/map_sprites.h"

MapEdits map_edits_take(const Level *level) {
    const Entities *entities = &level->entities;
    const Dictionary *own = level->map->entities.items;
    MapEdits edits = {0};
    for (size_t i = 0; i < entities->info.count; i++) {
        const EntityInfo *info = &entities->info.items[i];
        if (info->map_entity && info->is_edited)
            MUST_PUSH(edits, (MapEdit){dictionary_hash(&own[info->map_entity - 1]),
                                       map_sprite_keys(level, i), .index = info->map_entity - 1});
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
static const MapEdit *match_edit(const MapEdits *sorted, const Dictionary *keys) {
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

void map_edits_spawn(Level *level, MapEdits edits) {
    const size_t count = level->has_map_entities ? level->map->entities.count : 0;
    if (count > 0)
        class_sprites_read(&level->classes, &level->services->files, &level->services->log);
    if (edits.count > 0)
        qsort(edits.items, edits.count, sizeof *edits.items, compare_edits);
    entities_clear_map(&level->entities);
    for (size_t i = 0; i < count; i++) {
        const Dictionary *keys = &level->map->entities.items[i];
        const MapEdit *edit = match_edit(&edits, keys);
        if (edit && edit->after.count == 0)
            MUST_PUSH(level->entities.removed, i);
        else
            map_sprite_spawn(level, edit ? &edit->after : keys, i, edit != NULL);
    }
    for (size_t i = 0; i < edits.count; i++)
        dictionary_free(&edits.items[i].after);
    free(edits.items);
}
