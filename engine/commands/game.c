// Commands about the demo game.
#include "engine/game/game.h"
#include "engine/commands/commands.h"

static bool run_restart(Engine *engine, const Args *args) {
    (void)args;
    player_start(&engine->level.player, engine->level.map);
    game_restart(&engine->game);
    return true;
}

static bool run_gamestats(Engine *engine, const Args *args) {
    (void)args;
    const Game *game = &engine->game;
    log_print(&engine->services.log,
              "{\"playing\": %s, \"paused\": %s, \"health\": %d, \"kills\": %d, \"ghouls\": %zu, "
              "\"shots\": %zu, \"blasts\": %zu, \"scorches\": %zu}",
              game->is_running ? "true" : "false", engine_is_paused(engine) ? "true" : "false",
              game->health, game->kills, game->ghouls.count, game->shots.count, game->blasts.count,
              game->scorches.count);
    return true;
}

const Command GAME_COMMANDS[] = {
    {"restart", "", 0, 0, run_restart,
     .help = "Goes back to the map's start, and begins the demo game anew"},
    {"gamestats", "", 0, 0, run_gamestats, .help = "Prints how the demo game stands, as JSON"},
    {0},
};
