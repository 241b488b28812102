#include "engine/app/engine.h"

#include "engine/commands/commands.h"

static const Command *const COMMAND_TABLES[] = {
    SCRIPT_COMMANDS, LISTING_COMMANDS, MAP_COMMANDS,   EYE_COMMANDS,  ENTITY_COMMANDS,
    SPRITE_COMMANDS, SCREEN_COMMANDS,  FRAME_COMMANDS, GAME_COMMANDS, NULL,
};

bool engine_start(Engine *engine, const Flags *flags) {
    Services *services = &engine->services;
    engine->console = console_create(&services->log, engine, COMMAND_TABLES);
    if (!services_start(services, flags, true) ||
        !display_open(&engine->display, flags, &services->log))
        return false;
    if (!services->assets_folder)
        log_warning(&services->log,
                    "the bundled data is missing: no assets/ lies above the program");
    engine->elements.library = engine->entities.library = engine->sprites.library =
        services->library;
    if (wisp_create_hud(services->library, &engine->elements.hud) != WISP_OK)
        out_of_memory();
    engine->game = (Game){.sprites = &engine->sprites,
                          .hud = engine->elements.hud,
                          .player = &engine->player,
                          .log = &services->log};
    engine->is_real_time = !flags->headless;
    engine->applied = engine->console.cvars;
    live_start(engine);
    const wisp_renderer_desc desc = {.library = services->library,
                                     .load_gl = engine->display.load_gl};
    if (wisp_create_renderer(&desc, &engine->renderer) != WISP_OK)
        return log_error(&services->log, "cannot start the renderer");
    wisp_load_sprite(services->library, FONT_FILE, WISP_LOAD_FULL_SIZE, &engine->overlay.font);
    return engine_enter_map(engine, map_create("void"));
}

void engine_stop(Engine *engine) {
    for (size_t i = 0; i < engine->scripts.count; i++)
        script_free(&engine->scripts.items[i]);
    free(engine->scripts.items);
    free(engine->surfaces.items);
    free(engine->overlay.pictures.items);
    live_stop(&engine->live);
    game_stop(&engine->game);
    elements_free(&engine->elements);
    wisp_destroy_hud(engine->elements.hud);
    entities_free(&engine->entities);
    class_sprites_free(&engine->classes);
    sprite_set_free(&engine->sprites);
    map_destroy(engine->map);
    wisp_destroy_world(engine->renderer, engine->world);
    wisp_destroy_renderer(engine->renderer);
    display_close(&engine->display);
    prompt_free(&engine->prompt);
    console_destroy(&engine->console);
    services_stop(&engine->services);
}

// True if it has more to run.
static bool run_script(Engine *engine, Script *script) {
    Args args;
    engine->console.script = script;
    while (script->waiting_frames == 0 && !engine->is_quitting && script_next(script, &args)) {
        engine->command_failed |= !console_execute(&engine->console, &args);
        args_free(&args);
        engine_apply_options(engine); // so that it has taken full effect before the next one runs
    }
    engine->console.script = NULL;
    if (script->waiting_frames == 0)
        script_free(script);
    return script->waiting_frames > 0;
}

void engine_run(Engine *engine, const char *text, const char *origin) {
    engine_run_as(engine, text, origin, false);
}

void engine_run_as(Engine *engine, const char *text, const char *origin, bool is_confined) {
    Script script = {0};
    script_push(&script, text, origin, is_confined);
    if (run_script(engine, &script))
        MUST_PUSH(engine->scripts, script);
}

void engine_resume_scripts(Engine *engine) {
    for (size_t i = 0; i < engine->scripts.count;) {
        Script *script = &engine->scripts.items[i];
        if (--script->waiting_frames > 0 || run_script(engine, script))
            i++;
        else
            ARRAY_REMOVE(engine->scripts, i);
    }
}

bool engine_is_paused(const Engine *engine) {
    const int32_t mode = engine->console.cvars.g_autopause;
    return engine->clock.is_paused ||
           (engine->lacks_focus && mode >= (engine->game.is_running ? 1 : 2));
}

// The player moves even while the game is paused, so that a frozen moment can be walked round.
static void pass_time(Engine *engine, double seconds) {
    Player *player = &engine->player;
    engine->services.log.time += seconds;
    engine->frame_seconds = seconds;
    wisp_set_hud_time(engine->elements.hud, clock_time(&engine->clock), engine->services.log.time);
    player_move(player, engine->map, (float)engine->console.cvars.fly_speed, (float)seconds);
    if (!engine_is_paused(engine))
        game_step(&engine->game, clock_time(&engine->clock), (float)seconds);
    memset(player->tapped, 0, sizeof player->tapped);
}

void engine_advance(Engine *engine, double seconds) {
    engine->clock.seconds += engine_is_paused(engine) ? 0 : seconds;
    pass_time(engine, seconds);
}

void engine_tick(Engine *engine) {
    engine->clock.ticks += !engine_is_paused(engine);
    pass_time(engine, 1.0 / TICKS_PER_SECOND);
}
