#include "engine/live/autospawn.h"

#include "engine/level/placing.h"
#include "engine/level/sprite_names.h"
#include "engine/platform/disk.h"

enum { MOST_ANNOUNCED = 10 }; // until the camera moves
static const float SAME_POSITION_UNITS = 24, SAME_DIRECTION_DEGREES = 10;

void autospawn_free(Autospawn *autospawn) {
    strings_free(&autospawn->known);
    index_free(&autospawn->pending);
}

void autospawn_set_known(Autospawn *autospawn, Strings paths) {
    strings_sort(&paths);
    autospawn->known = paths;
}

void autospawn_cancel(Autospawn *autospawn) {
    index_free(&autospawn->pending);
    autospawn->placed = 0;
}

// Returns the position of the first known path that does not sort before this one.
static size_t lower_bound(const Strings *known, const char *path) {
    size_t low = 0, high = known->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (strcmp(known->items[middle], path) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool starts_exactly(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

// Brings the known paths up to date with this file or folder. Returns true for a new file.
static bool update_known(Strings *known, const char *path) {
    size_t at = lower_bound(known, path);
    const bool is_folder = text_ends_with_nocase(path, "/");
    const bool is_known = at < known->count && strcmp(known->items[at], path) == 0;
    if (!is_known && !is_folder && disk_is_file(path)) {
        MUST_PUSH(*known, NULL);
        memmove(&known->items[at + 1], &known->items[at], (known->count - 1 - at) * sizeof(char *));
        known->items[at] = string_copy(path);
        return true;
    }
    while (at < known->count && (is_folder ? starts_exactly(known->items[at], path)
                                           : strcmp(known->items[at], path) == 0)) {
        if (disk_is_file(known->items[at])) {
            at++;
        } else {
            free(known->items[at]);
            ARRAY_REMOVE(*known, at);
        }
    }
    return false;
}

// Whether the file is a sprite in its own right. A settings file is not, and neither is hero.json
// beside hero.png, which is loaded with that image.
static bool is_own_sprite(const char *path) {
    if (!text_ends_with_nocase(path, ".json"))
        return is_sprite_file(path) &&
               (!text_ends_with_nocase(path, ".dat") ||
                text_starts_with_nocase(text_base_name(path), "PeopleSprites"));
    char *stem = string_prefix(path, strlen(path) - strlen(".json"));
    char *image = string_format("%s.png", stem);
    const bool is_alone = !is_settings_file(path) && !disk_exists(image);
    free(image);
    free(stem);
    return is_alone;
}

static void spawn(Autospawn *autospawn, wisp_sprite sprite) {
    Level *level = autospawn->level;
    const PlayerCamera *camera = &level->player.camera;
    if (glms_vec3_distance(camera->position, autospawn->camera_position) > SAME_POSITION_UNITS ||
        glms_vec3_distance(camera->angles, autospawn->camera_angles) > SAME_DIRECTION_DEGREES) {
        autospawn->camera_position = camera->position;
        autospawn->camera_angles = camera->angles;
        autospawn->placed = 0;
    }
    const wisp_library *library = level->services->library;
    const char *name = sprite_set_name(level->sprites, sprite);
    const double time = clock_time(&level->clock);
    wisp_entity entity = wisp_make_entity(sprite, time);
    face_camera(&entity, library, camera->angles.y);
    place_ahead_of_camera(level, &entity, autospawn->placed);
    entities_add(&level->entities, entity,
                 (EntityInfo){.name = (char *)text_base_name(name),
                              .framerate = preview_framerate(library, sprite),
                              .since = time});
    if (autospawn->placed++ < MOST_ANNOUNCED)
        log_write(&level->services->log, autospawn->notice_level, "%s has arrived", name);
}

void autospawn_note_loaded(Autospawn *autospawn, wisp_sprite sprite) {
    const size_t position = index_find(&autospawn->pending, number_key(sprite.id));
    if (position != INDEX_NONE) {
        index_remove(&autospawn->pending, position);
        spawn(autospawn, sprite);
    }
}

static void spawn_when_loaded(Autospawn *autospawn, const char *name) {
    SpriteSet *sprites = autospawn->level->sprites;
    wisp_sprite sprite;
    sprite_set_load(sprites, name, WISP_LOAD_ON_DEMAND, &sprite);
    MUST(index_push(&autospawn->pending, number_key(sprite.id)));
    if (wisp_get_state(sprites->library, sprite) == WISP_STATE_READY)
        autospawn_note_loaded(autospawn, sprite);
}

// A sprite that the library already knows is not spawned. Either it is being shown, or an entity
// has a placeholder for it, which the new file now replaces.
static void spawn_if_under_gfx(Autospawn *autospawn, const char *path) {
    const Services *services = autospawn->level->services;
    char *name = services_sprite_name(services, path, DISK_FIRST);
    if (text_starts_with_nocase(name, "gfx/") && !wisp_find_sprite(services->library, name).id)
        spawn_when_loaded(autospawn, name);
    free(name);
}

void autospawn_note_changes(Autospawn *autospawn, const Strings *paths, bool is_enabled) {
    for (size_t i = 0; i < paths->count; i++)
        if (update_known(&autospawn->known, paths->items[i]) && is_enabled &&
            is_own_sprite(paths->items[i]))
            spawn_if_under_gfx(autospawn, paths->items[i]);
}

static void spawn_dropped(Autospawn *autospawn, const char *path, Strings *names) {
    char *name = services_sprite_name(autospawn->level->services, path, DISK_FIRST);
    spawn_when_loaded(autospawn, name);
    MUST_PUSH(*names, name);
}

void autospawn_drop(Autospawn *autospawn, const char *path, Strings *names) {
    if (!disk_is_folder(path)) {
        spawn_dropped(autospawn, path, names);
        return;
    }
    Strings files = disk_list(path);
    for (size_t i = 0; i < files.count; i++) {
        char *inside = string_format("%s/%s", path, files.items[i]);
        if (is_own_sprite(inside))
            spawn_dropped(autospawn, inside, names);
        free(inside);
    }
    strings_free(&files);
}
