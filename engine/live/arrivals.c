#include "engine/live/arrivals.h"

#include "engine/entities/placing.h"
#include "engine/entities/stage.h"
#include "engine/platform/disk.h"

enum { MOST_ANNOUNCED = 10 }; // in one place
static const float SAME_PLACE_UNITS = 24, SAME_WAY_DEGREES = 10;

void arrivals_free(Arrivals *arrivals) {
    strings_free(&arrivals->known);
    index_free(&arrivals->awaited);
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void arrivals_know(Arrivals *arrivals, Strings paths) {
    if (paths.count > 0)
        qsort(paths.items, paths.count, sizeof(char *), compare_paths);
    arrivals->known = paths;
}

// Of the first known path that does not come before this one.
static size_t place_among(const Strings *known, const char *path) {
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

// Brings the known paths up to date with this file or folder. True for a file that is new.
static bool learn(Strings *known, const char *path) {
    size_t at = place_among(known, path);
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

// hero.json beside hero.png is loaded with the image.
static bool stands_alone(const char *path) {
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

static void await(Engine *engine, const char *name) {
    wisp_sprite sprite;
    sprite_set_load(&engine->sprites, name, WISP_LOAD_ON_DEMAND, &sprite);
    MUST(index_push(&engine->live.arrivals.awaited, number_key(sprite.id)));
    if (wisp_get_state(engine->services.library, sprite) == WISP_STATE_READY)
        arrivals_note_loaded(engine, sprite);
}

// One that is loaded already is being shown, or was missed by something that now gets it.
static void await_if_under_gfx(Engine *engine, const char *path) {
    char *name = services_sprite_name(&engine->services, path, DISK_FIRST);
    if (text_starts_with_nocase(name, "gfx/") &&
        !wisp_find_sprite(engine->services.library, name).id)
        await(engine, name);
    free(name);
}

void arrivals_note_changes(Engine *engine, const Strings *paths) {
    for (size_t i = 0; i < paths->count; i++)
        if (learn(&engine->live.arrivals.known, paths->items[i]) &&
            engine->console.cvars.gfx_autospawn && stands_alone(paths->items[i]))
            await_if_under_gfx(engine, paths->items[i]);
}

static void await_dropped(Engine *engine, const char *path) {
    char *name = services_sprite_name(&engine->services, path, DISK_FIRST);
    await(engine, name);
    live_watch_file(&engine->live, name);
    free(name);
}

void arrivals_drop(Engine *engine, const char *path) {
    if (!disk_is_folder(path)) {
        await_dropped(engine, path);
        return;
    }
    Strings names = disk_list(path);
    for (size_t i = 0; i < names.count; i++) {
        char *inside = string_format("%s/%s", path, names.items[i]);
        if (stands_alone(inside))
            await_dropped(engine, inside);
        free(inside);
    }
    strings_free(&names);
}

static void show(Engine *engine, wisp_sprite sprite) {
    Arrivals *arrivals = &engine->live.arrivals;
    const Eye *eye = &engine->player.eye;
    if (glms_vec3_distance(eye->position, arrivals->eye_position) > SAME_PLACE_UNITS ||
        glms_vec3_distance(eye->angles, arrivals->eye_angles) > SAME_WAY_DEGREES) {
        arrivals->eye_position = eye->position;
        arrivals->eye_angles = eye->angles;
        arrivals->placed = 0;
    }
    const wisp_library *library = engine->services.library;
    const char *name = sprite_set_name(&engine->sprites, sprite);
    const double time = clock_time(&engine->clock);
    wisp_entity entity = wisp_make_entity(sprite, time);
    entity_face_eye(&entity, library, eye->angles.y);
    place_before_eye(engine, &entity, arrivals->placed);
    entities_add(&engine->entities, entity,
                 (Actor){.name = (char *)text_base_name(name),
                         .framerate = showing_framerate(library, sprite),
                         .since = time});
    if (arrivals->placed++ < MOST_ANNOUNCED)
        log_write(&engine->services.log, engine_news_level(engine), "%s has arrived", name);
}

void arrivals_note_loaded(Engine *engine, wisp_sprite sprite) {
    Arrivals *arrivals = &engine->live.arrivals;
    const size_t place = index_find(&arrivals->awaited, number_key(sprite.id));
    if (place != INDEX_NONE) {
        index_remove(&arrivals->awaited, place);
        show(engine, sprite);
    }
}
