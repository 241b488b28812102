#include "engine/entities/ent_file.h"

#include "common/text_file.h"
#include "engine/entities/map_sprites.h"
#include "engine/platform/disk.h"

#include <errno.h>

// The caller frees it.
static char *name_for(const Map *map) {
    const char *base = text_base_name(map->name);
    return string_format("maps/%.*s.ent", (int)(strrchr(base, '.') - base), base);
}

// The file may have been saved since the map last loaded, so the map cannot tell.
static bool is_broken(const SearchPath *files, const char *name) {
    wisp_file file = {0};
    const wisp_status status = search_path_read(files, name, MAX_MAP_BYTES, &file);
    char *text = must(text_from_file(file.data, file.size));
    EntityList entities = {0};
    const EntityFault fault = entity_list_parse(&entities, text);
    entity_list_free(&entities);
    free(text);
    free((void *)file.data);
    return fault.cause || (status != WISP_OK && status != WISP_ERROR_NOT_FOUND);
}

void ent_file_announce(Engine *engine) {
    if (engine->map->ent_file)
        log_write(&engine->services.log, engine_news_level(engine),
                  "%s: its entities and lights come from %s", engine->map->name,
                  engine->map->ent_file);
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

// The format holds a quote inside a value only as \", with no } or newline after it.
static void write_quoted(Writer *text, const char *word, const char *after) {
    const bool may_escape = !strpbrk(word, "}\n");
    write_text(text, "\"");
    for (const char *c = word; *c; c++) {
        const bool is_escaped = may_escape && c > word && c[-1] == '\\';
        write_bytes(text, *c == '"' && !is_escaped ? "'" : c, 1);
    }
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

bool ent_file_save(Engine *engine) {
    Entities *entities = &engine->entities;
    Log *log = &engine->services.log;
    char *name = name_for(engine->map);
    if (is_broken(&engine->services.files, name)) { // what it holds would be lost
        log_write(log, LOG_ERROR, "%s: not saved over, as it is broken or cannot be read", name);
        free(name);
        return false;
    }
    entities_update(entities, clock_time(&engine->clock));
    size_t *places = must(calloc(entities->actors.count + 1, sizeof *places));
    EntityList list = gather(engine, places);
    char *path = string_format("%s/%s", engine->services.user_folder, name);
    free(name);
    const bool saved =
        write_list(&list, path) || log_error(log, "%s: cannot write: %s", path, strerror(errno));
    if (saved) {
        log_write(log, LOG_NOTICE, "wrote %s", path);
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
