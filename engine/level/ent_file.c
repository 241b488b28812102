#include "engine/level/ent_file.h"

#include "common/text_file.h"
#include "engine/level/ent_text.h"
#include "engine/level/map_sprites.h"
#include "engine/platform/disk.h"
#include "engine/services/sprite_lookup.h"

#include <assert.h>

enum { LONGEST_QUAKE_VALUE = 1023 }; // in bytes; Quake's parser has a buffer of 1024

// One run of `saveents`.
typedef struct EntSave {
    Level *level;
    Log *log;
    char *name;          // owned; the file's search name
    EntityList entities; // what the file will hold
    size_t *map_entity;  // owned; the new EntityInfo.map_entity of each of the level's entities
    Dictionary warnings; // those given so far, as names, since many entities may earn the same one
} EntSave;

// Frees the message.
static void warn_once(EntSave *save, char *message) {
    if (!dictionary_get(&save->warnings, message))
        log_warning(save->log, "%s", message);
    dictionary_set(&save->warnings, message, "");
    free(message);
}

// Whether the sprite is found only because wisp was started next to a gfx/ folder. That folder's
// layers are the ones with that prefix.
static bool needs_current_folder(const SearchPath *files, const char *sprite) {
    bool is_in_current = false, is_elsewhere = false;
    for (size_t i = 0; i < files->count; i++) {
        const SearchPath layer = search_path_layer(files, i);
        char *found = sprite_trace(&layer, sprite, &(const Layer *){0});
        const bool is_current = strcmp(files->items[i].prefix, "gfx/") == 0;
        is_in_current |= found && is_current;
        is_elsewhere |= found && !is_current;
        free(found);
    }
    return is_in_current && !is_elsewhere;
}

static void check_sprite(EntSave *save, const HeldSprite *held) {
    const Services *services = save->level->services;
    if (path_is_absolute(held->name))
        log_warning(save->log, "%s: left out, as it is not on the search path; copy it into %s/gfx",
                    held->name, services->user_folder);
    else if (wisp_get_state(services->library, held->sprite) == WISP_STATE_FAILED)
        log_warning(save->log,
                    "%s: saved as a placeholder, as it failed to load; if the name is a mistake, "
                    "remove it and save again",
                    held->name);
    else if (needs_current_folder(&services->files, held->name))
        log_warning(save->log,
                    "%s: saved, but it is in ./gfx, so it will be missing when wisp starts in "
                    "another folder; copy it into %s/gfx",
                    held->name, services->user_folder);
}

// Checks each sprite that a spawned entity shows, once.
static void check_spawned_sprites(EntSave *save) {
    const Entities *entities = &save->level->entities;
    SpriteSet *sprites = save->level->sprites;
    sprite_set_forget_users(sprites);
    for (size_t i = 0; i < entities->info.count; i++)
        if (!entities->info.items[i].map_entity)
            sprite_set_note_user(sprites, entities->drawn.items[i].animation.sprite);
    for (size_t i = 0; i < sprites->held.count; i++)
        if (sprites->held.items[i].users > 0)
            check_sprite(save, &sprites->held.items[i]);
}

// Adds the level's entity at `index` as it is now, and warns of what a map cannot express.
static void add_as_it_is(EntSave *save, size_t index) {
    const wisp_entity *entity = &save->level->entities.drawn.items[index];
    const EntityInfo *info = &save->level->entities.info.items[index];
    const Dictionary keys = map_sprite_keys(save->level, index);
    if (entity->flags & WISP_ENTITY_ONCE)
        warn_once(save,
                  string_format("%s: saved without once=1, which a map cannot hold", info->name));
    if (glms_vec3_max(glms_vec3_abs(vector_of(entity->origin))) > MAX_COORDINATE)
        warn_once(save, string_format("%s: it will come back at 0 0 0, as a map's entities lie "
                                      "within %.0f units of there",
                                      info->name, MAX_COORDINATE));
    if (info->label && strlen(info->label) > LONGEST_QUAKE_VALUE)
        warn_once(save, string_format("%s: its label is over %d bytes, which is more than most "
                                      "other Quake engines can read",
                                      info->name, LONGEST_QUAKE_VALUE));
    MUST_PUSH(save->entities, keys);
    save->map_entity[index] = save->entities.count;
}

// The map's entities keep their order, and their keys too unless the user has edited them.
static void add_map_entities(EntSave *save) {
    enum { NOT_SPAWNED = 0 };
    static const size_t REMOVED = SIZE_MAX;
    const Entities *entities = &save->level->entities;
    const EntityList *own = &save->level->map->entities;
    // Indexed by EntityInfo.map_entity. It holds one of those two, or 1 + the index in the level.
    size_t *spawned_as = must(calloc(own->count + 1, sizeof *spawned_as));
    for (size_t i = 0; i < entities->info.count; i++)
        spawned_as[entities->info.items[i].map_entity] = i + 1;
    for (size_t i = 0; i < entities->removed.count; i++)
        spawned_as[entities->removed.items[i] + 1] = REMOVED;

    for (size_t i = 0; i < own->count; i++) {
        const size_t spawned = spawned_as[i + 1];
        if (spawned == REMOVED)
            continue;
        if (spawned != NOT_SPAWNED && entities->info.items[spawned - 1].is_edited)
            add_as_it_is(save, spawned - 1);
        else
            MUST_PUSH(save->entities, dictionary_copy(&own->items[i]));
        if (spawned != NOT_SPAWNED)
            save->map_entity[spawned - 1] = save->entities.count;
    }
    free(spawned_as);
}

static void add_spawned_entities(EntSave *save) {
    const Entities *entities = &save->level->entities;
    for (size_t i = 0; i < entities->info.count; i++) {
        const wisp_entity *entity = &entities->drawn.items[i];
        const char *file = sprite_set_name(save->level->sprites, entity->animation.sprite);
        if (entities->info.items[i].map_entity || (file && path_is_absolute(file)))
            continue; // a map can name only files on the search path
        if (entity->flags & WISP_ENTITY_ONCE)
            warn_once(save, string_format("%s: left out, as it has once=1 and is about to end",
                                          entities->info.items[i].name));
        else
            add_as_it_is(save, i);
    }
}

static void gather(EntSave *save) {
    add_map_entities(save);
    check_spawned_sprites(save);
    add_spawned_entities(save);
    if (save->entities.count == 0) { // the loader ignores a file with no entities
        Dictionary world = {0};
        dictionary_set(&world, "classname", "worldspawn");
        MUST_PUSH(save->entities, world);
    }
}

// Parses a file's bytes as the map loader would. Free the list either way.
static EntityError parse(EntityList *entities, const void *data, size_t size) {
    char *text = must(text_from_file(data, size));
    const EntityError fault = entity_list_parse(entities, text);
    free(text);
    return fault;
}

// This reads the file again, because it may have been saved since the map last loaded.
static bool may_replace_current_file(const EntSave *save) {
    wisp_file file = {0};
    const wisp_status status =
        search_path_read(&save->level->services->files, save->name, MAX_MAP_BYTES, &file);
    EntityList entities = {0};
    const EntityError fault = parse(&entities, file.data, file.size);
    entity_list_free(&entities);
    free((void *)file.data);
    return (!fault.cause && (status == WISP_OK || status == WISP_ERROR_NOT_FOUND)) ||
           log_error(save->log, "%s: not saved over, as it is broken or cannot be read",
                     save->name);
}

// A file that wisp would refuse, or would read as something else, must never replace a good one.
static bool reads_back(const EntSave *save, const Writer *text) {
    if (text->failed || text->size > MAX_MAP_BYTES)
        return log_error(save->log, "%s: not saved, as it would be over the limit of %d MiB",
                         save->name, MAX_MAP_BYTES >> 20);
    EntityList read = {0};
    const EntityError fault = parse(&read, text->data, text->size);
    ent_text_restore_exact(&read);
    size_t same = 0;
    while (same < MIN(read.count, save->entities.count) &&
           hash_equal(dictionary_hash(&read.items[same]),
                      dictionary_hash(&save->entities.items[same])))
        same++;
    entity_list_free(&read);
    if (fault.cause)
        return log_error(save->log, "%s: not saved, as it could not be read back: %s", save->name,
                         fault.cause);
    return same == save->entities.count ||
           log_error(save->log, "%s: not saved, as the format cannot hold a key of entity %zu (%s)",
                     save->name, same, entity_text(&save->entities.items[same], "classname"));
}

// A save that changes nothing leaves the backup alone, so that saving twice does not destroy it.
static bool back_up(Log *log, const char *path, const Writer *text) {
    wisp_file old = {0};
    const bool needs_backup =
        disk_read(path, MAX_MAP_BYTES, &old) == WISP_OK && old.size > 0 &&
        (old.size != text->size || memcmp(old.data, text->data, old.size) != 0);
    char *backup = string_format("%s.bak", path);
    const bool is_safe =
        !needs_backup ||
        disk_write_backup(backup, &(Writer){.data = (uint8_t *)old.data, .size = old.size}, path) ||
        log_error(log, "%s: not saved, as its backup %s cannot be written: %s", path,
                  text_base_name(backup), disk_error());
    if (needs_backup && is_safe)
        log_print(log, "kept the previous version as %s", backup);
    free(backup);
    free((void *)old.data);
    return is_safe;
}

static bool fail_to_write(Log *log, const char *path) {
    return log_error(log, "%s: cannot write: %s", path, disk_error());
}

static bool write_file(const EntSave *save) {
    Writer text = {0};
    ent_text_write(&text, &save->entities);
    char *path = string_format("%s/%s", save->level->services->user_folder, save->name);
    const bool is_written = (disk_check_writable(path) || fail_to_write(save->log, path)) &&
                            reads_back(save, &text) && back_up(save->log, path, &text) &&
                            (disk_replace(path, &text, true) || fail_to_write(save->log, path));
    if (is_written)
        log_write(save->log, LOG_NOTICE, "wrote %s", path);
    free(path);
    writer_free(&text);
    return is_written;
}

// The saved entities become the map's own, so that the reload which follows does not double them.
// The map's old list goes to `save`, to be freed.
static void adopt_saved_entities(EntSave *save) {
    Entities *entities = &save->level->entities;
    for (size_t i = 0; i < entities->info.count; i++) {
        entities->info.items[i].map_entity = save->map_entity[i];
        entities->info.items[i].is_edited = entities->info.items[i].is_restored = false;
        entities->info.items[i].is_preview = false; // once it is saved, it is the user's
    }
    entities->removed.count = 0;
    const EntityList old = save->level->map->entities;
    save->level->map->entities = save->entities;
    save->entities = old;
}

bool ent_file_save(Level *level) {
    const char *base = text_base_name(level->map->name), *extension = strrchr(base, '.');
    assert(extension);
    entities_update(&level->entities, clock_time(&level->clock));
    EntSave save = {.level = level,
                    .log = &level->services->log,
                    .name = string_format("maps/%.*s.ent", (int)(extension - base), base),
                    .map_entity = must(calloc(level->entities.info.count + 1, sizeof(size_t)))};
    bool is_saved = may_replace_current_file(&save);
    if (is_saved) {
        gather(&save);
        is_saved = write_file(&save);
    }
    if (is_saved)
        adopt_saved_entities(&save);
    entity_list_free(&save.entities);
    dictionary_free(&save.warnings);
    free(save.map_entity);
    free(save.name);
    return is_saved;
}
