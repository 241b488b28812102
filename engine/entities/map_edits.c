#include "engine/entities/map_edits.h"

#include "engine/entities/map_sprites.h"

MapEdits map_edits_take(const Engine *engine) {
    const Entities *entities = &engine->entities;
    const Dictionary *own = engine->map->entities.items;
    MapEdits edits = {0};
    for (size_t i = 0; i < entities->actors.count; i++) {
        const Actor *actor = &entities->actors.items[i];
        if (actor->map_entity && actor->is_edited)
            MUST_PUSH(edits, (MapEdit){dictionary_hash(&own[actor->map_entity - 1]),
                                       map_sprite_keys(engine, i), .index = actor->map_entity - 1});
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

// Of entities with the same keys, each takes the next of their edits. Null if none is left.
static const MapEdit *claim_edit(const MapEdits *sorted, const Dictionary *keys) {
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
    const size_t next = first < sorted->count ? first + sorted->items[first].claimed : first;
    if (next >= sorted->count || !hash_equal(sorted->items[next].before, wanted.before))
        return NULL;
    sorted->items[first].claimed++;
    return &sorted->items[next];
}

void map_edits_spawn(Engine *engine, MapEdits edits) {
    const size_t count = engine->has_map_entities ? engine->map->entities.count : 0;
    if (count > 0)
        class_sprites_read(&engine->classes, &engine->services.files, &engine->services.log);
    if (edits.count > 0)
        qsort(edits.items, edits.count, sizeof *edits.items, compare_edits);
    entities_clear_map(&engine->entities);
    for (size_t i = 0; i < count; i++) {
        const Dictionary *keys = &engine->map->entities.items[i];
        const MapEdit *edit = claim_edit(&edits, keys);
        if (edit && edit->after.count == 0)
            MUST_PUSH(engine->entities.removed, i);
        else
            map_sprite_spawn(engine, edit ? &edit->after : keys, i, edit != NULL);
    }
    for (size_t i = 0; i < edits.count; i++)
        dictionary_free(&edits.items[i].after);
    free(edits.items);
}
