#include "engine/runtime/maps.h"

#include "engine/base/numbers.h"
#include "engine/game/game.h"
#include "engine/level/file_groups.h"
#include "engine/level/map_edits.h"
#include "engine/level/map_sprites.h"
#include "engine/level/stage.h"
#include "engine/maps/painted/painted.h"
#include "engine/runtime/options.h"
#include "engine/runtime/sprites.h"

enum { PLAY_WITH_GHOULS = 1, PLAY_ALWAYS = 2 }; // values of g_play

MapRequest engine_map_request(Engine *engine) {
    Services *services = &engine->services;
    MapRequest request = {.files = &services->files,
                          .log = &services->log,
                          .cache = services->cache,
                          .with_entities = engine->console.cvars.map_entities,
                          .water_alpha = (float)engine->console.cvars.r_wateralpha};
    wisp_read_palette(services->library, request.palette);
    return request;
}

static bool upload_or_destroy(Engine *engine, Map *map) {
    const bool is_uploaded = screen_upload_map(&engine->screen, map, &engine->services.log);
    if (!is_uploaded)
        map_destroy(map);
    return is_uploaded;
}

static void finish_map_change(Engine *engine) {
    const Strings *sources = &engine->level.map->sources;
    for (size_t i = 0; i < sources->count; i++)
        live_watch_file(&engine->live, sources->items[i]);
    engine_apply_render_options(engine);
}

bool engine_enter_map(Engine *engine, Map *map) {
    if (!upload_or_destroy(engine, map))
        return false;
    live_forget_map(&engine->live);
    editor_reset(&engine->editor);
    game_stop(&engine->game);
    level_start(&engine->level, map);
    engine->maps_entered++;
    wisp_restart_hud_clock(engine->elements.hud, 0);
    finish_map_change(engine);
    return true;
}

// Stops showing the first `lines` lines of the log as notices, because they were about the previous
// map. The first map after the initial void keeps them, as they are about the program's start.
static void hide_old_notices(Engine *engine, size_t lines) {
    if (engine->maps_entered > 2)
        engine->services.log.retired = lines;
}

static void start_game_if_wanted(Engine *engine) {
    const Level *level = &engine->level;
    const bool has_ghouls = level->has_map_entities && map_has_game(level->map);
    if (!painted_solid(level->map) &&
        engine->g_play >= (has_ghouls ? PLAY_WITH_GHOULS : PLAY_ALWAYS))
        game_start(&engine->game, level->map, clock_time(&level->clock));
}

void engine_announce_ent_file(Engine *engine) {
    const Map *map = engine->level.map;
    if (map->ent_file)
        log_write(&engine->services.log, engine_notice_level(engine),
                  "%s: its entities and lights come from %s", map->name, map->ent_file);
}

static void announce_sprites_that_start_off(const Map *map, Log *log) {
    size_t count = 0;
    for (size_t i = 0; i < map->entities.count; i++)
        count += map_sprite_starts_off(&map->entities.items[i]);
    if (count > 0)
        log_print(log, "%s: not showing %zu named env_sprite%s without spawnflag 1 (start on)",
                  map->name, count, plural(count));
}

// A window builds its shaders now, so that no frame of play stalls for one.
static void build_shaders(Engine *engine) {
    if (!engine->is_real_time)
        return;
    progress_begin(&engine->progress);
    const uint32_t total =
        screen_build_shaders(&engine->screen, &engine->level, &engine->console.cvars);
    uint32_t left = total;
    while (left > 0 &&
           engine_show_progress(engine, "building shaders", 1 - (float)left / (float)total))
        left = screen_build_shaders(&engine->screen, &engine->level, &engine->console.cvars);
}

static void populate(Engine *engine) {
    Level *level = &engine->level;
    level->has_map_entities = engine->console.cvars.map_entities;
    engine->g_play = engine->console.cvars.g_play;
    engine_announce_ent_file(engine);
    map_edits_spawn(level, (MapEdits){0});
    if (level->has_map_entities)
        announce_sprites_that_start_off(level->map, &engine->services.log);
    if (painted_solid(level->map))
        sprite_set_load(&engine->sprites, RUNNER_FILE, WISP_LOAD_ON_DEMAND, &level->runner_sprite);
    start_game_if_wanted(engine);
    engine_release_sprites(engine);
    engine_await_sprites(engine);
    build_shaders(engine);
}

static bool show_map_progress(void *engine, const char *step, float done) {
    char *caption = string_format("preparing the map's %s", step);
    const bool goes_on = engine_show_progress(engine, caption, done);
    free(caption);
    return goes_on;
}

bool engine_load_map(Engine *engine, const char *typed, Lookup lookup) {
    MapRequest request = engine_map_request(engine);
    request.progress = show_map_progress;
    request.user = engine;
    progress_begin(&engine->progress);
    const size_t lines = engine->services.log.written;
    Map *map = map_load(&request, typed, lookup);
    const bool entered = map && engine_enter_map(engine, map);
    if (entered) {
        hide_old_notices(engine, lines);
        populate(engine);
    } else {
        live_watch_failed_map(&engine->live, typed, lookup);
    }
    engine->file_failed |= !entered && !engine->is_quitting;
    return entered;
}

// Takes the library's names.
static bool open_stage(Engine *engine, char *const *names, size_t count) {
    const wisp_library *library = engine->services.library;
    const size_t lines = engine->services.log.written;
    wisp_entity *entities = must(calloc(count + 1, sizeof *entities));
    for (size_t i = 0; i < count; i++) { // request them all first, so that they load in parallel
        wisp_sprite sprite;
        sprite_set_load(&engine->sprites, names[i], WISP_LOAD_ON_DEMAND, &sprite);
        entities[i] = wisp_make_entity(sprite, 0);
    }
    engine_await_sprites(engine);
    bool loaded_all = true;
    for (size_t i = 0; i < count; i++)
        loaded_all &= wisp_get_sprite(library, entities[i].animation.sprite) != NULL;
    engine->file_failed |= !loaded_all && !engine->is_quitting;

    const bool entered = engine_enter_map(engine, stage_lay_out(library, entities, count));
    if (entered)
        hide_old_notices(engine, lines);
    for (size_t i = 0; entered && i < count; i++)
        stage_add(&engine->level, entities[i], names[i]);
    engine_release_sprites(engine);
    if (entered)
        build_shaders(engine);
    free(entities);
    return entered && loaded_all;
}

bool engine_open_stage(Engine *engine, const char *const *files, size_t count, Lookup lookup) {
    Strings names = {0};
    for (size_t i = 0; i < count; i++)
        sprites_add_named(&engine->services, files[i], lookup, &names);
    const bool opened = open_stage(engine, names.items, names.count);
    strings_free(&names);
    return opened;
}

bool engine_replace_map(Engine *engine, Map *map) {
    if (!upload_or_destroy(engine, map))
        return false;
    const MapEdits edits = map_edits_take(&engine->level);
    if (engine->game.is_running)
        game_replace_map(&engine->game, map);
    level_replace_map(&engine->level, map);
    finish_map_change(engine);
    map_edits_spawn(&engine->level, edits);
    if (!engine->game.is_running) // this version may be the first to have a ghoul
        start_game_if_wanted(engine);
    return true;
}
