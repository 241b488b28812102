#include "engine/runtime/engine.h"

#include "engine/edit/saving.h"
#include "engine/game/game.h"

enum { AUTOPAUSE_IN_GAME = 1, AUTOPAUSE_ALWAYS = 2 }; // values of g_autopause

bool engine_is_paused(const Engine *engine) {
    const bool is_playing = engine->game.is_running && !engine->editor.pointer.is_free;
    const int32_t needed = is_playing ? AUTOPAUSE_IN_GAME : AUTOPAUSE_ALWAYS;
    return engine->level.clock.is_paused || engine->question.action ||
           (engine->lacks_focus && engine->console.cvars.g_autopause >= needed);
}

// The seconds of game time in a real one.
static double time_scale(const Engine *engine) {
    return engine_is_paused(engine) ? 0 : engine->console.cvars.timescale;
}

// The player moves even while the game is paused, so that one can walk around a frozen moment.
static void pass_time(Engine *engine, double seconds) {
    Level *level = &engine->level;
    Player *player = &level->player;
    engine->services.log.time += seconds;
    engine->screen.frame_seconds = seconds;
    wisp_set_hud_time(engine->elements.hud, clock_time(&level->clock), engine->services.log.time);
    player_move(player, level->map, (float)engine->console.cvars.fly_speed, (float)seconds);
    map_open_doors(level->map, player->camera.position);
    if (time_scale(engine) > 0)
        game_step(&engine->game, clock_time(&level->clock), (float)(seconds * time_scale(engine)));
    memset(player->tapped, 0, sizeof player->tapped);
}

void engine_advance(Engine *engine, double seconds) {
    engine->level.clock.seconds += seconds * time_scale(engine);
    pass_time(engine, seconds);
}

void engine_tick(Engine *engine) {
    if (time_scale(engine) == 1)
        engine->level.clock.ticks++;
    else
        engine->level.clock.seconds += time_scale(engine) / TICKS_PER_SECOND;
    pass_time(engine, 1.0 / TICKS_PER_SECOND);
}

bool engine_show_progress(Engine *engine, const char *step, float done) {
    // With unsaved work, the request to quit stays in the queue, to be asked about after the load.
    if (!progress_show(&engine->progress, &engine->screen, &engine->services.log, step, done))
        engine->is_quitting |= !editor_would_lose_work(&engine->editor);
    return !engine->is_quitting;
}
