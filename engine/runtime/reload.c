#include "engine/runtime/reload.h"

#include "engine/edit/saving.h"
#include "engine/level/map_edits.h"
#include "engine/maps/painted/painted.h"
#include "engine/runtime/maps.h"
#include "engine/runtime/sprites.h"

#include <SDL_timer.h>

// A map is reloaded by up to two jobs. The first only previews light that is not in the cache, so
// that the change shows quickly. The second bakes that light.
static void start_map_job(Engine *engine, bool is_baking) {
    Live *live = &engine->live;
    const Map *map = engine->level.map;
    live_cancel_map_job(live);
    if (map->sources.count == 0) // the void and the stage come from no file
        return;
    MapRequest request = engine_map_request(engine);
    request.with_entities = engine->level.has_map_entities;
    request.wants_preview_light = !is_baking;
    live->is_baking = is_baking;
    // A bake gives way to the game. The user waits for a preview, and a headless run for both.
    const ThreadPriority priority =
        is_baking && engine->is_real_time ? PRIORITY_IDLE : PRIORITY_NORMAL;
    live->map_job = map_job_start(request, map->name, &live->saved_parts, priority);
}

void engine_reload_map(Engine *engine) {
    start_map_job(engine, false);
}

// The second job's messages are dropped, because they would repeat those of the first.
static void finish_map_job(Engine *engine) {
    Live *live = &engine->live;
    Log *log = &engine->services.log;
    Map *map = map_job_finish(live->map_job, live->is_baking ? NULL : log);
    live->map_job = NULL;
    if (!map || !engine_replace_map(engine, map)) {
        log_warning(log, "%s: keeping the last good version", engine->level.map->name);
        return;
    }
    strings_free(&live->saved_parts);
    if (!live->is_baking) {
        log_write(log, engine_reload_level(engine), "%s has been reloaded", map->name);
        engine_announce_ent_file(engine);
    }
    if (map->has_preview_light)
        start_map_job(engine, true);
}

static void retry_failed_map(Engine *engine) {
    char *typed = engine->live.failed_map;
    if (engine->is_real_time && editor_would_lose_work(&engine->editor)) {
        log_warning(&engine->services.log,
                    "%s has changed, but is not opened over unsaved work; `map` opens it", typed);
        return;
    }
    engine->live.failed_map = NULL; // the load would free the name while it is in use
    engine_load_map(engine, typed, engine->live.failed_lookup);
    free(typed);
}

static void refresh_sprites(Engine *engine, const FileChanges *changes) {
    if (changes->paths.count > 0)
        engine_find_missing_sprites(engine);
    for (size_t i = 0; !changes->all_sprites && i < changes->paths.count; i++)
        services_file_changed(&engine->services, changes->paths.items[i]);
    autospawn_note_changes(&engine->live.autospawn, &changes->paths,
                           engine->console.cvars.gfx_autospawn);
    if (changes->all_sprites)
        wisp_file_changed(engine->services.library, NULL);
}

static void act_on_changes(Engine *engine, bool takes_all) {
    FileChanges changes = live_poll(&engine->live, engine->level.map, takes_all);
    refresh_sprites(engine, &changes);
    strings_free(&changes.paths);
    if (changes.classes) // do not leave this to a reload of the map, which may fail
        map_edits_spawn(&engine->level, map_edits_take(&engine->level));
    if (changes.map)
        engine_reload_map(engine);
    if (changes.failed_map)
        retry_failed_map(engine);
    if (changes.shaders &&
        wisp_reload_shaders(engine->screen.renderer, engine->live.shader_folder) == WISP_OK)
        log_write(&engine->services.log, engine_notice_level(engine),
                  "the shaders have been reloaded");
}

void engine_poll_files(Engine *engine) {
    act_on_changes(engine, false);
    if (engine->live.map_job && map_job_is_done(engine->live.map_job))
        finish_map_job(engine);
    engine_poll_sprites(engine);
}

void engine_await_files(Engine *engine) {
    act_on_changes(engine, true);
    progress_begin(&engine->progress);
    while (engine->live.map_job) {
        if (map_job_is_done(engine->live.map_job)) {
            finish_map_job(engine);
        } else {
            engine_show_progress(engine, "preparing the map's new version",
                                 map_job_progress(engine->live.map_job));
            SDL_Delay(1);
        }
    }
    engine_await_sprites(engine);
}

void engine_drop_file(Engine *engine, const char *path) {
    if (opens_as_map(path)) {
        engine_load_map(engine, path, DISK_FIRST);
        return;
    }
    live_watch_file(&engine->live, path);
    autospawn_drop(&engine->live.autospawn, path);
}
