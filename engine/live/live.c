#include "engine/live/live.h"

#include "engine/entities/map_edits.h"

// What a batch of changed files calls for.
typedef struct Needs {
    bool map, classes, shaders;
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
    for (size_t i = services->files.count; i-- > 0;)
        if (!services->files.items[i].is_archive)
            watcher_add_tree(&live->watcher, services->files.items[i].path, &files);
    live->shader_folder = real_path_in(services->assets_folder, "../shaders");
    if (live->shader_folder)
        watcher_add_tree(&live->watcher, live->shader_folder, &files);
    arrivals_know(&live->arrivals, files);
}

static void give_up_map_job(Live *live) {
    if (live->map_job)
        map_destroy(map_job_finish(live->map_job, NULL));
    live->map_job = NULL;
}

void live_forget_map(Live *live) {
    give_up_map_job(live);
    live->arrivals.awaited.count = 0;
    live->arrivals.placed = 0;
}

void live_stop(Live *live) {
    give_up_map_job(live);
    watcher_destroy(&live->watcher);
    arrivals_free(&live->arrivals);
    free(live->shader_folder);
}

void live_watch_file(Live *live, const char *name) {
    if (*name == '/')
        watcher_add_file(&live->watcher, name);
}

static void start_map_job(Engine *engine, bool is_baking) {
    give_up_map_job(&engine->live);
    if (engine->map->sources.count == 0) // the void, or the stage
        return;
    MapRequest request = engine_map_request(engine);
    request.with_entities = engine->has_map_entities;
    request.is_hurried = !is_baking;
    engine->live.is_baking = is_baking;
    engine->live.map_job = map_job_start(request, engine->map->name);
}

void live_reload_map(Engine *engine) {
    start_map_job(engine, false);
}

// The second load has nothing to say that the first did not.
static void finish_map_job(Engine *engine) {
    Live *live = &engine->live;
    Log *log = &engine->services.log, *unheard = must(calloc(1, sizeof *unheard));
    unheard->is_silent = true;
    Map *map = map_job_finish(live->map_job, live->is_baking ? unheard : log);
    live->map_job = NULL;
    log_clear(unheard);
    free(unheard);
    if (!map || !engine_replace_map(engine, map)) {
        log_warning(log, "%s: keeping the last good version", engine->map->name);
        return;
    }
    if (!live->is_baking)
        log_write(log, engine_news_tone(engine), "%s has been reloaded", map->name);
    if (map->is_sketch)
        start_map_job(engine, true);
}

static bool is_same_name(const char *a, const char *b) {
    for (; *a && *b; a++, b++) {
        const char pair[2][2] = {{*a == '\\' ? '/' : *a}, {*b == '\\' ? '/' : *b}};
        if (!text_equal(pair[0], pair[1]))
            return false;
    }
    return *a == *b;
}

static void note_needs(const Engine *engine, const char *path, Needs *needs) {
    const Strings *sources = &engine->map->sources;
    Strings names = {0};
    search_path_names_for(&engine->services.files, path, &names);
    MUST_PUSH(names, string_copy(path));
    for (size_t i = 0; i < names.count; i++) {
        needs->classes |= text_equal(names.items[i], CLASS_FILE);
        for (size_t k = 0; k < sources->count; k++)
            needs->map |= is_same_name(names.items[i], sources->items[k]);
    }
    strings_free(&names);
    needs->shaders |=
        engine->live.shader_folder && text_starts_with(path, engine->live.shader_folder);
}

static void act_on_changes(Engine *engine, bool is_last) {
    Strings paths = {0};
    watcher_poll(&engine->live.watcher, real_seconds(), is_last, &paths);
    Needs needs = {0};
    bool is_sweeping = false; // a folder or an archive has come or gone, with who knows what in it
    for (size_t i = 0; i < paths.count; i++) {
        is_sweeping |= text_ends_with(paths.items[i], "/") ||
                       services_file_changed(&engine->services, paths.items[i]);
        note_needs(engine, paths.items[i], &needs);
    }
    arrivals_note_changes(engine, &paths);
    strings_free(&paths);
    if (is_sweeping)
        wisp_file_changed(engine->services.library, NULL);
    if (needs.map || is_sweeping)
        live_reload_map(engine);
    else if (needs.classes)
        map_edits_spawn(engine, map_edits_take(engine));
    if (needs.shaders &&
        wisp_reload_shaders(engine->renderer, engine->live.shader_folder) == WISP_OK)
        log_write(&engine->services.log, engine_news_tone(engine),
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
    if (is_map_file(path))
        engine_load_map(engine, path, DISK_FIRST);
    else
        arrivals_drop(engine, path);
}
