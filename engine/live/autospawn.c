#include "engine/live/autospawn.h"

#include "engine/files/letter_case.h"
#include "engine/level/placing.h"
#include "engine/level/sprite_names.h"
#include "engine/maps/painted/painted.h"
#include "engine/platform/disk.h"

enum { MOST_ANNOUNCED = 10 }; // until the camera moves
static const float SAME_POSITION_UNITS = 24, SAME_DIRECTION_DEGREES = 10;

void autospawn_free(Autospawn *autospawn) {
    strings_free(&autospawn->known);
    free(autospawn->pending.items);
    free(autospawn->unsupported.items);
}

void autospawn_set_known(Autospawn *autospawn, Strings paths) {
    strings_sort(&paths);
    autospawn->known = paths;
}

void autospawn_cancel(Autospawn *autospawn) {
    autospawn->pending.count = 0;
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

// Whether a picture lies beside the JSON that will load it as its sheet, as hero.webp loads
// hero.json. An Aseprite file has frames of its own, and never does.
static bool has_picture_beside(const char *json) {
    const char *base = text_base_name(json), *extension;
    char *folder = string_prefix(json, (size_t)(base - json)), *found = NULL;
    for (uint32_t i = 0; !found && (extension = wisp_picture_extension(i)); i++) {
        char *picture =
            string_format("%.*s%s", (int)(strlen(base) - strlen(".json")), base, extension);
        found = is_aseprite_file(picture) ? NULL : match_any_case(folder, picture);
        free(picture);
    }
    const bool is_found = found != NULL;
    free(found);
    free(folder);
    return is_found;
}

// Whether the file is a sprite in its own right, and not a part of another one.
static bool is_own_sprite(const char *path) {
    if (text_ends_with_nocase(path, ".json"))
        return !is_settings_file(path) && !has_picture_beside(path);
    return is_sprite_file(path) && (!text_ends_with_nocase(path, ".dat") ||
                                    text_starts_with_nocase(text_base_name(path), "PeopleSprites"));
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

static void add_files_of(const wisp_library *library, wisp_sprite sprite, Index *files) {
    const char *file;
    for (uint32_t i = 0; (file = wisp_get_file(library, sprite, i)); i++)
        MUST(index_push(files, name_key(file)));
}

// Loading a file such as a video or a Photoshop document fails, and logs how to convert it.
static void explain_if_unsupported(Autospawn *autospawn, const char *name) {
    if (wisp_classify_name(name) != WISP_NAME_UNSUPPORTED)
        return;
    wisp_sprite sprite;
    wisp_load_sprite(autospawn->level->services->library, name, WISP_LOAD_ON_DEMAND, &sprite);
    MUST_PUSH(autospawn->unsupported, sprite);
}

// Such a sprite is not kept, or the library would repeat the message at each save of the file.
static void release_unsupported(Autospawn *autospawn) {
    wisp_library *library = autospawn->level->services->library;
    for (size_t i = autospawn->unsupported.count; i-- > 0;) {
        if (wisp_get_state(library, autospawn->unsupported.items[i]) != WISP_STATE_LOADING) {
            wisp_unload_sprite(library, autospawn->unsupported.items[i]);
            ARRAY_REMOVE(autospawn->unsupported, i);
        }
    }
}

// A sheet's JSON may name an image of any name, and the two may be saved in either order. They must
// appear as one sprite, so the other files wait until it is known which images the sheets use.
void autospawn_update(Autospawn *autospawn) {
    const wisp_library *library = autospawn->level->services->library;
    Index sheet_files = {0};
    bool is_sheet_loading = false;
    for (size_t i = 0; i < autospawn->pending.count; i++) {
        const PendingSpawn *pending = &autospawn->pending.items[i];
        const wisp_state state = wisp_get_state(library, pending->sprite);
        is_sheet_loading |= pending->is_sheet && state == WISP_STATE_LOADING;
        if (pending->is_sheet && state == WISP_STATE_READY)
            add_files_of(library, pending->sprite, &sheet_files);
    }
    size_t kept = 0;
    for (size_t i = 0; i < autospawn->pending.count; i++) {
        const PendingSpawn pending = autospawn->pending.items[i];
        const char *name = sprite_set_name(autospawn->level->sprites, pending.sprite);
        if (!name || (!pending.is_sheet && index_find(&sheet_files, name_key(name)) != INDEX_NONE))
            continue;
        if (wisp_get_state(library, pending.sprite) == WISP_STATE_READY &&
            (pending.is_sheet || !is_sheet_loading))
            spawn(autospawn, pending.sprite);
        else
            autospawn->pending.items[kept++] = pending;
    }
    autospawn->pending.count = kept;
    index_free(&sheet_files);
    release_unsupported(autospawn);
}

static void spawn_when_loaded(Autospawn *autospawn, const char *name) {
    PendingSpawn pending = {.is_sheet = text_ends_with_nocase(name, ".json")};
    sprite_set_load(autospawn->level->sprites, name, WISP_LOAD_ON_DEMAND, &pending.sprite);
    MUST_PUSH(autospawn->pending, pending);
}

// A sprite that the library already knows is not spawned. Either it is being shown, or an entity
// has a placeholder for it, which the new file now replaces.
static void note_new_file(Autospawn *autospawn, const char *path) {
    const bool is_sprite = is_own_sprite(path);
    if (!is_sprite && wisp_classify_name(path) != WISP_NAME_UNSUPPORTED)
        return;
    const Services *services = autospawn->level->services;
    char *name = services_sprite_name(services, path, DISK_FIRST);
    if (text_starts_with_nocase(name, "gfx/") && !wisp_find_sprite(services->library, name).id)
        (is_sprite ? spawn_when_loaded : explain_if_unsupported)(autospawn, name);
    free(name);
}

void autospawn_note_changes(Autospawn *autospawn, const Strings *paths, bool is_enabled) {
    for (size_t i = 0; i < paths->count; i++)
        if (update_known(&autospawn->known, paths->items[i]) && is_enabled)
            note_new_file(autospawn, paths->items[i]);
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
        else
            explain_if_unsupported(autospawn, inside);
        free(inside);
    }
    strings_free(&files);
}
