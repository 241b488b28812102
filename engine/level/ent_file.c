#include "engine/level/ent_file.h"

#include "common/text_file.h"
#include "engine/level/map_sprites.h"
#include "engine/platform/disk.h"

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

// A map can only name files on the search path.
static bool is_worth_saving(Level *level, size_t index) {
    const wisp_entity *entity = &level->entities.drawn.items[index];
    const char *file = sprite_set_name(level->sprites, entity->animation.sprite);
    if (file && path_is_absolute(file))
        log_warning(&level->services->log,
                    "%s: left out, as it is not on the search path; copy it into %s/gfx", file,
                    level->services->user_folder);
    return !(file && path_is_absolute(file)) && !(entity->flags & WISP_ENTITY_ONCE);
}

// The entities to save. `places` gets, for each of the engine's, 1 + its index among them, or 0.
static EntityList gather(Level *level, size_t *places) {
    const Entities *entities = &level->entities;
    const EntityList *own = &level->map->entities;
    size_t *index_of = must(calloc(own->count + 1, sizeof *index_of)); // 1 + its index
    for (size_t i = 0; i < entities->info.count; i++)
        index_of[entities->info.items[i].map_entity] = i + 1;
    for (size_t i = 0; i < entities->removed.count; i++)
        index_of[entities->removed.items[i] + 1] = SIZE_MAX;

    EntityList list = {0};
    for (size_t i = 0; i < own->count; i++) {
        const size_t info = index_of[i + 1];
        if (info == SIZE_MAX)
            continue;
        const bool is_edited = info && entities->info.items[info - 1].is_edited;
        MUST_PUSH(list,
                  is_edited ? map_sprite_keys(level, info - 1) : dictionary_copy(&own->items[i]));
        if (info)
            places[info - 1] = list.count;
    }
    for (size_t i = 0; i < entities->info.count; i++) {
        if (!entities->info.items[i].map_entity && is_worth_saving(level, i)) {
            MUST_PUSH(list, map_sprite_keys(level, i));
            places[i] = list.count;
        }
    }
    free(index_of);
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

bool ent_file_save(Level *level) {
    Entities *entities = &level->entities;
    Log *log = &level->services->log;
    char *name = name_for(level->map);
    if (is_broken(&level->services->files, name)) { // what it holds would be lost
        log_write(log, LOG_ERROR, "%s: not saved over, as it is broken or cannot be read", name);
        free(name);
        return false;
    }
    entities_update(entities, clock_time(&level->clock));
    size_t *places = must(calloc(entities->info.count + 1, sizeof *places));
    EntityList list = gather(level, places);
    char *path = string_format("%s/%s", level->services->user_folder, name);
    free(name);
    const bool saved =
        write_list(&list, path) || log_error(log, "%s: cannot write: %s", path, disk_error());
    if (saved) {
        log_write(log, LOG_NOTICE, "wrote %s", path);
        for (size_t i = 0; i < entities->info.count; i++) {
            entities->info.items[i].map_entity = places[i];
            entities->info.items[i].is_edited = false;
        }
        entities->removed.count = 0;
        entity_list_free(&level->map->entities);
        level->map->entities = list;
    } else {
        entity_list_free(&list);
    }
    free(path);
    free(places);
    return saved;
}
