#include "engine/entities/map_edits.h"

#include "engine/entities/map_sprites.h"
#include "engine/files/disk.h"

#include <errno.h>

MapEdits map_edits_take(const Engine *engine) {
    const Entities *entities = &engine->entities;
    const Dictionary *own = engine->map->entities.items;
    MapEdits edits = {0};
    for (size_t i = 0; i < entities->actors.count; i++) {
        const Actor *actor = &entities->actors.items[i];
        if (actor->map_entity && actor->is_edited)
            MUST_PUSH(edits, (MapEdit){dictionary_copy(&own[actor->map_entity - 1]),
                                       map_sprite_keys(engine, i)});
    }
    for (size_t i = 0; i < entities->removed.count; i++)
        MUST_PUSH(edits, (MapEdit){.before = dictionary_copy(&own[entities->removed.items[i]])});
    return edits;
}

static void drop_edit(MapEdits *edits, size_t index) {
    dictionary_free(&edits->items[index].before);
    dictionary_free(&edits->items[index].after);
    ARRAY_REMOVE(*edits, index);
}

static void spawn_as_edited(Engine *engine, size_t index, MapEdits *edits) {
    const Dictionary *keys = &engine->map->entities.items[index];
    size_t edit = 0;
    while (edit < edits->count && !dictionary_equal(&edits->items[edit].before, keys))
        edit++;
    if (edit == edits->count) {
        map_sprite_spawn(engine, keys, index, false);
        return;
    }
    if (edits->items[edit].after.count > 0)
        map_sprite_spawn(engine, &edits->items[edit].after, index, true);
    else
        MUST_PUSH(engine->entities.removed, index);
    drop_edit(edits, edit);
}

void map_edits_spawn(Engine *engine, MapEdits edits) {
    const size_t count = engine->has_map_entities ? engine->map->entities.count : 0;
    if (count > 0)
        class_sprites_read(&engine->classes, &engine->services.files, &engine->services.log);
    entities_clear_map(&engine->entities);
    for (size_t i = 0; i < count; i++)
        spawn_as_edited(engine, i, &edits);
    while (edits.count > 0)
        drop_edit(&edits, edits.count - 1);
    free(edits.items);
}

// A map can only name files on the search path.
static bool is_worth_saving(Engine *engine, size_t index) {
    const wisp_entity *entity = &engine->entities.drawn.items[index];
    const char *file = sprite_set_name(&engine->sprites, entity->animation.sprite);
    if (file && *file == '/')
        log_warning(&engine->services.log,
                    "%s: left out, as it is not on the search path; copy it into %s/gfx", file,
                    engine->services.user_folder);
    return !(file && *file == '/') && !(entity->flags & WISP_ENTITY_ONCE);
}

// The entities to save. `places` gets, for each of the engine's, 1 + its index among them, or 0.
static EntityList gather(Engine *engine, size_t *places) {
    const Entities *entities = &engine->entities;
    const EntityList *own = &engine->map->entities;
    size_t *actor_of = must(calloc(own->count + 1, sizeof *actor_of)); // 1 + its index
    for (size_t i = 0; i < entities->actors.count; i++)
        actor_of[entities->actors.items[i].map_entity] = i + 1;
    for (size_t i = 0; i < entities->removed.count; i++)
        actor_of[entities->removed.items[i] + 1] = SIZE_MAX;

    EntityList list = {0};
    for (size_t i = 0; i < own->count; i++) {
        const size_t actor = actor_of[i + 1];
        if (actor == SIZE_MAX)
            continue;
        const bool is_edited = actor && entities->actors.items[actor - 1].is_edited;
        MUST_PUSH(list,
                  is_edited ? map_sprite_keys(engine, actor - 1) : dictionary_copy(&own->items[i]));
        if (actor)
            places[actor - 1] = list.count;
    }
    for (size_t i = 0; i < entities->actors.count; i++) {
        if (!entities->actors.items[i].map_entity && is_worth_saving(engine, i)) {
            MUST_PUSH(list, map_sprite_keys(engine, i));
            places[i] = list.count;
        }
    }
    free(actor_of);
    return list;
}

// The format cannot hold a quote inside a value.
static void write_quoted(Writer *text, const char *word, const char *after) {
    write_text(text, "\"");
    for (; *word; word++)
        write_bytes(text, *word == '"' ? "'" : word, 1);
    write_format(text, "\"%s", after);
}

static bool write_list(const EntityList *list, const char *path) {
    Writer text = {0};
    for (size_t i = 0; i < MAX(list->count, 1); i++) {
        write_text(&text, list->count > 0 ? "{\n" : "{\n\"classname\" \"worldspawn\"\n");
        for (size_t k = 0; list->count > 0 && k < list->items[i].count; k++) {
            write_quoted(&text, list->items[i].items[k].name, " ");
            write_quoted(&text, list->items[i].items[k].text, "\n");
        }
        write_text(&text, "}\n");
    }
    const bool written = disk_replace(path, &text, true);
    writer_free(&text);
    return written;
}

bool map_edits_save(Engine *engine) {
    Entities *entities = &engine->entities;
    Log *log = &engine->services.log;
    entities_update(entities, clock_time(&engine->clock));
    size_t *places = must(calloc(entities->actors.count + 1, sizeof *places));
    EntityList list = gather(engine, places);
    const char *base = text_base_name(engine->map->name);
    char *path = string_format("%s/maps/%.*s.ent", engine->services.user_folder,
                               (int)(strrchr(base, '.') - base), base);
    const bool saved =
        write_list(&list, path) || log_error(log, "%s: cannot write: %s", path, strerror(errno));
    if (saved) {
        log_write(log, TONE_NOTICE, "wrote %s", path);
        for (size_t i = 0; i < entities->actors.count; i++) {
            entities->actors.items[i].map_entity = places[i];
            entities->actors.items[i].is_edited = false;
        }
        entities->removed.count = 0;
        entity_list_free(&engine->map->entities);
        engine->map->entities = list;
    } else {
        entity_list_free(&list);
    }
    free(path);
    free(places);
    return saved;
}
