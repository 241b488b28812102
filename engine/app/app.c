#include "engine/app/app.h"

#include "engine/commands/commands.h"
#include "engine/game/game.h"
#include "engine/runtime/maps.h"

static const Command *const COMMAND_TABLES[] = {
    SCRIPT_COMMANDS, LISTING_COMMANDS, MAP_COMMANDS,    PLAYER_COMMANDS,
    ENTITY_COMMANDS, EDIT_COMMANDS,    SPRITE_COMMANDS, SCREEN_COMMANDS,
    FRAME_COMMANDS,  RECORD_COMMANDS,  GAME_COMMANDS,   NULL,
};

bool engine_start(Engine *engine, const Flags *flags) {
    Services *services = &engine->services;
    engine->console = console_create(&services->log, engine, COMMAND_TABLES);
    engine->applied = engine->console.cvars;
    engine->is_real_time = !flags->headless;
    if (!services_start(services, flags, true))
        return false;
    if (!services->assets_folder)
        log_warning(&services->log,
                    "the bundled data is missing: no assets/ lies above the program");
    if (!screen_open(&engine->screen, services, flags))
        return false;
    engine->elements.library = engine->sprites.library = services->library;
    if (wisp_create_hud(services->library, &engine->elements.hud) != WISP_OK)
        out_of_memory();
    engine->level = level_create(services, &engine->sprites);
    engine->level.entities.set = engine->screen.set;
    engine->game = (Game){.sprites = &engine->sprites,
                          .hud = engine->elements.hud,
                          .player = &engine->level.player,
                          .log = &services->log};
    live_start(&engine->live, &engine->level, &engine->screen.display, &engine->console.cvars,
               engine_notice_level(engine));
    engine->editor = (Editor){.level = &engine->level,
                              .screen = &engine->screen,
                              .console = &engine->console,
                              .game = &engine->game,
                              .known_files = &engine->live.autospawn.known,
                              .notice_level = engine_notice_level(engine)};
    engine->inspector.editor = &engine->editor;
    return engine_enter_map(engine, map_create("void"));
}

void engine_stop(Engine *engine) {
    for (size_t i = 0; i < engine->scripts.count; i++)
        script_free(&engine->scripts.items[i]);
    free(engine->scripts.items);
    script_free(&engine->question.waiting);
    inspector_free(&engine->inspector);
    editor_free(&engine->editor);
    live_stop(&engine->live);
    game_stop(&engine->game);
    elements_free(&engine->elements);
    wisp_destroy_hud(engine->elements.hud);
    level_destroy(&engine->level);
    sprite_set_free(&engine->sprites);
    screen_close(&engine->screen);
    prompt_free(&engine->prompt);
    console_destroy(&engine->console);
    services_stop(&engine->services);
}
