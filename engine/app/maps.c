// Going from one map to the next, or to a new version of the same.
#include "engine/app/engine.h"

#include "engine/entities/ent_file.h"
#include "engine/entities/map_edits.h"
#include "engine/maps/painted/painted.h"
#include "engine/view/progress.h"

enum { PLAY_WITH_GHOULS = 1, PLAY_ALWAYS = 2 }; // of g_play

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

// Null, with the cause logged and the map destroyed, on failure.
static wisp_world *upload(Engine *engine, Map *map) {
    const wisp_world_desc desc = mesh_describe(&map->mesh);
    wisp_world *world = NULL;
    const wisp_status status = wisp_create_world(engine->renderer, &desc, &world);
    if (status == WISP_OK)
        return world;
    log_write(&engine->services.log, LOG_ERROR, "%s: the renderer cannot hold the map (%s)",
              map->name, wisp_status_name(status));
    map_destroy(map);
    return NULL;
}

static void install(Engine *engine, Map *map, wisp_world *world) {
    wisp_destroy_world(engine->renderer, engine->world);
    map_destroy(engine->map);
    engine->map = map;
    engine->world = world;
    for (size_t i = 0; i < map->sources.count; i++)
        live_watch_file(&engine->live, map->sources.items[i]);
    engine_apply_options(engine);
}

bool engine_enter_map(Engine *engine, Map *map) {
    wisp_world *world = upload(engine, map);
    if (!world)
        return false;
    live_forget_map(&engine->live);
    game_stop(&engine->game);
    entities_clear(&engine->entities);
    class_sprites_free(&engine->classes);
    engine->runner_sprite = (wisp_sprite){0};
    engine->maps_entered++;
    engine->clock = (Clock){0};
    wisp_restart_hud_clock(engine->elements.hud, 0);
    engine->fog = map_fog(map);
    player_start(&engine->player, map);
    install(engine, map, world);
    return true;
}

void engine_retire_notices(Engine *engine, size_t lines) {
    if (engine->maps_entered > 2) // the engine starts in the void
        engine->services.log.retired = lines;
}

static void start_game_if_wanted(Engine *engine) {
    const Map *map = engine->map;
    const bool has_ghouls = engine->has_map_entities && map_has_game(map);
    if (!painted_solid(map) && engine->g_play >= (has_ghouls ? PLAY_WITH_GHOULS : PLAY_ALWAYS))
        game_start(&engine->game, map, clock_time(&engine->clock));
}

static void populate(Engine *engine) {
    engine->has_map_entities = engine->console.cvars.map_entities;
    engine->g_play = engine->console.cvars.g_play;
    ent_file_announce(engine);
    map_edits_spawn(engine, (MapEdits){0});
    if (painted_solid(engine->map))
        sprite_set_load(&engine->sprites, RUNNER_FILE, WISP_LOAD_ON_DEMAND, &engine->runner_sprite);
    start_game_if_wanted(engine);
    engine_release_sprites(engine);
    engine_await_sprites(engine);
}

static bool show_progress(void *engine, const char *step, float done) {
    char *caption = string_format("preparing the map's %s", step);
    const bool goes_on = progress_show(engine, caption, done);
    free(caption);
    return goes_on;
}

bool engine_load_map(Engine *engine, const char *typed, Lookup lookup) {
    MapRequest request = engine_map_request(engine);
    request.progress = show_progress;
    request.user = engine;
    progress_begin(engine);
    const size_t lines = engine->services.log.written;
    Map *map = map_load(&request, typed, lookup);
    const bool entered = map && engine_enter_map(engine, map);
    if (entered) {
        engine_retire_notices(engine, lines);
        populate(engine);
    } else {
        live_await_map(engine, typed, lookup);
    }
    engine->file_failed |= !entered && !engine->is_quitting;
    return entered;
}

static bool is_same_fog(wisp_fog a, wisp_fog b) {
    return a.density == b.density && glm_vec3_eqv(a.color, b.color);
}

bool engine_replace_map(Engine *engine, Map *map) {
    wisp_world *world = upload(engine, map);
    if (!world)
        return false;
    const MapEdits edits = map_edits_take(engine);
    if (!is_same_fog(map_fog(map), map_fog(engine->map)))
        engine->fog = map_fog(map);
    if (engine->game.is_running)
        game_replace_map(&engine->game, map);
    install(engine, map, world);
    map_edits_spawn(engine, edits);
    if (!engine->game.is_running) // this version may have the first ghoul
        start_game_if_wanted(engine);
    return true;
}
