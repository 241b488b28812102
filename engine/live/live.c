#include "engine/live/live.h"

#include "engine/entities/ent_file.h"
#include "engine/entities/map_edits.h"
#include "engine/maps/painted/painted.h"
#include "engine/platform/disk.h"

// Each file that the library is told of is compared with every sprite. Past so many, it is quicker
// to have every sprite look at its own files.
enum { MOST_TOLD_SINGLY = 1000 };

static const char PALETTE_FILE[] = "gfx/palette.lmp";

// What a batch of changed files calls for.
typedef struct Needs {
    bool map, failed_map, classes, shaders, all_sprites;
} Needs;

static char *real_path_in(const char *folder, const char *name) {
    char *path = folder ? string_format("%s/%s", folder, name) : NULL;
    char *real = path ? realpath(path, NULL) : NULL;
    free(path);
    return real;
}

void live_start(Engine *engine) {
    Live *live = &engine->live;
    Services *services = &engine->services;
    live->watcher = watcher_create(&services->log);
    char *user_folder = real_path_in(services->user_folder, ".");
    if (user_folder) {
        MUST_PUSH(live->watcher.ignored, string_format("%s/cache", user_folder));
        MUST_PUSH(live->watcher.ignored, string_format("%s/screenshots", user_folder));
    }
    free(user_folder);
    Strings files = {0};
    for (size_t i = services->files.count; i-- > 0;) {
        const Layer *layer = &services->files.items[i];
        if (!layer->is_archive)
            watcher_add_tree(&live->watcher, layer->path, &files);
        if (*layer->prefix) // it may be made later
            watcher_await_tree(&live->watcher, layer->path);
    }
    live->shader_folder = real_path_in(services->assets_folder, "../shaders");
    if (live->shader_folder)
        watcher_add_tree(&live->watcher, live->shader_folder, &files);
    arrivals_know(&live->arrivals, files);
}

static void give_up_map_job(Live *live) {
    if (live->map_job)
        map_job_give_up(live->map_job);
    live->map_job = NULL;
}

void live_forget_map(Live *live) {
    give_up_map_job(live);
    strings_free(&live->saved_parts);
    free(live->failed_map);
    live->failed_map = NULL;
    index_free(&live->arrivals.awaited);
    live->arrivals.placed = 0;
}

void live_stop(Live *live) {
    live_forget_map(live);
    watcher_destroy(&live->watcher);
    arrivals_free(&live->arrivals);
    free(live->shader_folder);
}

void live_watch_file(Live *live, const char *name) {
    if (*name == '/')
        watcher_add_file(&live->watcher, name);
}

void live_await_map(Engine *engine, const char *typed, Lookup lookup) {
    Live *live = &engine->live;
    char *found = search_path_locate(&engine->services.files, typed, "maps/", lookup);
    if (found)
        live_watch_file(live, found);
    free(found);
    free(live->failed_map);
    live->failed_map = string_copy(typed);
    live->failed_lookup = lookup;
}

// The name is taken out, as the load replaces it.
static void retry_failed_map(Engine *engine) {
    char *typed = engine->live.failed_map;
    engine->live.failed_map = NULL;
    engine_load_map(engine, typed, engine->live.failed_lookup);
    free(typed);
}

static void start_map_job(Engine *engine, bool is_baking) {
    give_up_map_job(&engine->live);
    if (engine->map->sources.count == 0) // the void, or the stage
        return;
    MapRequest request = engine_map_request(engine);
    request.with_entities = engine->has_map_entities;
    request.is_hurried = !is_baking;
    engine->live.is_baking = is_baking;
    engine->live.map_job = map_job_start(request, engine->map->name, &engine->live.saved_parts);
}

void live_reload_map(Engine *engine) {
    start_map_job(engine, false);
}

// The second load has nothing to say that the first did not.
static void finish_map_job(Engine *engine) {
    Live *live = &engine->live;
    Log *log = &engine->services.log;
    Map *map = map_job_finish(live->map_job, live->is_baking ? NULL : log);
    live->map_job = NULL;
    if (!map || !engine_replace_map(engine, map)) {
        log_warning(log, "%s: keeping the last good version", engine->map->name);
        return;
    }
    strings_free(&live->saved_parts);
    if (!live->is_baking) {
        log_write(log, engine_news_level(engine), "%s has been reloaded", map->name);
        ent_file_announce(engine);
    }
    if (map->is_sketch)
        start_map_job(engine, true);
}

static char *without_extension(const char *name) {
    const char *dot = strrchr(text_base_name(name), '.');
    return string_prefix(name, dot ? (size_t)(dot - name) : strlen(name));
}

static bool is_source_of(const Map *map, const char *name) {
    for (size_t i = 0; i < map->sources.count; i++)
        if (text_equal_nocase(name, map->sources.items[i]))
            return true;
    return false;
}

// A picture that the map looked for in every format is among its sources as a PNG.
static bool is_wanted_by(const Map *map, const char *name) {
    char *stem = without_extension(name), *picture = string_format("%s.png", stem);
    const bool is_wanted = is_source_of(map, is_sprite_file(name) ? picture : name) ||
                           text_equal_nocase(name, PALETTE_FILE);
    free(picture);
    free(stem);
    return is_wanted;
}

static bool has_source_in(const Map *map, const char *folder) {
    for (size_t i = 0; i < map->sources.count; i++)
        if (text_starts_with_nocase(map->sources.items[i], folder))
            return true;
    return text_starts_with_nocase(PALETTE_FILE, folder) || strcmp(folder, "/") == 0;
}

static bool may_be_map(const char *path, const char *typed) {
    const char *base = text_base_name(path), *wanted = text_base_name(typed);
    char *stem = without_extension(base);
    const bool is_level = is_map_file(base) || is_aseprite_file(base);
    const bool fits =
        is_level && (text_equal_nocase(base, wanted) || text_equal_nocase(stem, wanted));
    free(stem);
    return fits;
}

static bool lists_map(const SearchPath *files, const char *typed) {
    Strings names = {0};
    map_list(files, &names);
    strings_sort_unique(&names);
    char *stem = without_extension(text_base_name(typed));
    const bool is_listed = sorted_name(&names, stem) != NULL;
    free(stem);
    strings_free(&names);
    return is_listed;
}

// Before all else, as the other changes are judged by the search path.
static void note_archives(Engine *engine, const Strings *paths, Needs *needs) {
    Services *services = &engine->services;
    bool has_any = false;
    for (size_t i = 0; i < paths->count; i++)
        has_any |= is_archive_name(paths->items[i]);
    if (!has_any || !search_path_rescan(&services->files, &services->log))
        return;
    needs->all_sprites = needs->map = true;
    needs->failed_map =
        engine->live.failed_map && lists_map(&services->files, engine->live.failed_map);
}

static void note_change(Engine *engine, const char *path, Needs *needs) {
    Live *live = &engine->live;
    const bool is_folder =
        text_ends_with_nocase(path, "/"); // it has gone, with who knows what in it
    needs->all_sprites |= is_folder;
    if (!needs->all_sprites)
        services_file_changed(&engine->services, path);
    Strings names = {0};
    search_path_names_for(&engine->services.files, path, &names);
    MUST_PUSH(names, string_copy(path));
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        const bool is_source = is_source_of(engine->map, name);
        needs->classes |= text_equal_nocase(name, CLASS_FILE);
        needs->map |= is_folder ? has_source_in(engine->map, name)
                                : is_source || is_wanted_by(engine->map, name);
        if (is_source && !text_equal_nocase(name, engine->map->name))
            MUST_PUSH(live->saved_parts, string_copy(name));
    }
    strings_free(&names);
    needs->failed_map |= live->failed_map && may_be_map(path, live->failed_map);
    needs->shaders |= live->shader_folder && text_starts_with_nocase(path, live->shader_folder);
}

static void act_on_changes(Engine *engine, bool is_last) {
    Strings paths = {0};
    watcher_poll(&engine->live.watcher, real_seconds(), is_last, &paths);
    Needs needs = {.all_sprites = paths.count > MOST_TOLD_SINGLY};
    note_archives(engine, &paths, &needs);
    if (paths.count > 0)
        engine_find_missing_sprites(engine);
    for (size_t i = 0; i < paths.count; i++)
        note_change(engine, paths.items[i], &needs);
    strings_sort_unique(&engine->live.saved_parts);
    arrivals_note_changes(engine, &paths);
    strings_free(&paths);
    if (needs.all_sprites)
        wisp_file_changed(engine->services.library, NULL);
    if (needs.classes) // now, as the map may fail to load
        map_edits_spawn(engine, map_edits_take(engine));
    if (needs.map)
        live_reload_map(engine);
    if (needs.failed_map)
        retry_failed_map(engine);
    if (needs.shaders &&
        wisp_reload_shaders(engine->renderer, engine->live.shader_folder) == WISP_OK)
        log_write(&engine->services.log, engine_news_level(engine),
                  "the shaders have been reloaded");
}

void live_update(Engine *engine) {
    act_on_changes(engine, false);
    if (engine->live.map_job && map_job_is_done(engine->live.map_job))
        finish_map_job(engine);
    engine_take_in_sprites(engine);
}

void live_catch_up(Engine *engine) {
    act_on_changes(engine, true);
    while (engine->live.map_job)
        finish_map_job(engine);
    engine_await_sprites(engine);
}

void live_drop(Engine *engine, const char *path) {
    if (opens_as_map(path))
        engine_load_map(engine, path, DISK_FIRST);
    else
        arrivals_drop(engine, path);
}
