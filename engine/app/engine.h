// The running engine: all of its state, and the steps that change it.
#ifndef ENGINE_APP_ENGINE_H
#define ENGINE_APP_ENGINE_H

#include "engine/console/console.h"
#include "engine/console/prompt.h"
#include "engine/entities/class_sprites.h"
#include "engine/game/game.h"
#include "engine/hud/elements.h"
#include "engine/live/live.h"
#include "engine/platform/display.h"
#include "engine/services/services.h"

enum { TICKS_PER_SECOND = 60 };

// The game clock. Ticks are counted, not added up, so that a headless run stays exact.
typedef struct Clock {
    double seconds;
    uint64_t ticks;
    bool is_paused;
} Clock;

static inline double clock_time(const Clock *clock) {
    return clock->seconds + (double)clock->ticks / TICKS_PER_SECOND;
}

typedef struct Progress {
    double began, shown;   // of a load that the engine is waiting for, in real_seconds
    uint32_t most_sprites; // that were loading in the background since none was
} Progress;

typedef struct Engine {
    Services services;
    Console console;
    Prompt prompt;
    ARRAY(Script) scripts; // that have more to run
    Cvars applied;         // as they were when they last took effect

    Display display;
    wisp_renderer *renderer;
    Overlay overlay;
    Elements elements;
    Progress progress;
    bool shows_help, lacks_focus;
    bool is_real_time; // else nothing is left to the background, so that a run is deterministic

    Map *map;
    wisp_world *world;
    bool has_map_entities; // as map_entities was when the map opened
    int32_t g_play;        // likewise
    uint32_t maps_entered;
    SurfaceList surfaces; // in sight in the last frame
    SpriteSet sprites;
    ClassSprites classes;
    Entities entities;
    Player player;
    wisp_sprite runner_sprite; // null but in a painted level
    Game game;
    Live live;
    Clock clock;
    wisp_fog fog;

    double front_end_ms, frame_seconds; // of the last frame
    bool has_saved_config;              // all that config.cfg holds has been run
    bool is_quitting;
    bool command_failed, file_failed;
} Engine;

// Starts from zero, in the void, and must not move. Logs a failure; stop it either way.
bool engine_start(Engine *engine, const Flags *flags);
void engine_stop(Engine *engine);

// Runs the text as a script of its own, up to its end or its first `wait`. `origin` names its
// file, and may be null.
void engine_run(Engine *engine, const char *text, const char *origin);
// The same for text that need not be the user's own: see ScriptFrame.
void engine_run_as(Engine *engine, const char *text, const char *origin, bool is_confined);
// Counts a frame for each waiting script, and runs on those that are done waiting.
void engine_resume_scripts(Engine *engine);

// By the user, or for lack of focus.
bool engine_is_paused(const Engine *engine);
// Both move the player, and the game and its clock unless paused: by real time, or by one tick.
void engine_advance(Engine *engine, double seconds);
void engine_tick(Engine *engine);

// For what the user would like to see happen. Headless, a notice would only spoil the next picture.
static inline LogLevel engine_news_level(const Engine *engine) {
    return engine->display.window ? LOG_NOTICE : LOG_PLAIN;
}

// In options.c: makes the cvars, and what the map says of shadows, take effect.
void engine_apply_options(Engine *engine);

// In sprites.c:

// Loads a sprite by what the user typed, and uploads it. A failure is logged, and leaves a
// placeholder's handle.
bool engine_load_sprite(Engine *engine, const char *typed, Lookup lookup, wisp_sprite *sprite);
// Only starts that load, in the background.
wisp_sprite engine_request_sprite(Engine *engine, const char *typed, Lookup lookup);
// After it has been loaded anew, so that what names one of its frames or skins keeps to that.
void engine_rebind_sprite(Engine *engine, wisp_sprite sprite);
// A file that was missing kept its name as typed. If that now leads to one by another name, as
// a.png does to gfx/a.png, all that showed it shows that one.
void engine_find_missing_sprites(Engine *engine);
// Acts on the background loads that have ended.
void engine_take_in_sprites(Engine *engine);
// Waits for the others too, showing progress, and uploads them all.
void engine_await_sprites(Engine *engine);
// Brings each held sprite's `users` up to date.
void engine_count_sprite_users(Engine *engine);
// Unloads those that nothing shows.
void engine_release_sprites(Engine *engine);

// In maps.c:

MapRequest engine_map_request(Engine *engine);
// Takes the map, removes every entity and restarts the clock. On failure all stays as it was.
bool engine_enter_map(Engine *engine, Map *map);
// For a map that has just been entered, whose loading began when the log had so many lines. What
// was said before that was about the last one, unless this is the first.
void engine_retire_notices(Engine *engine, size_t lines);
bool engine_load_map(Engine *engine, const char *typed, Lookup lookup);
// Takes a new version of the map. The player, the clock and what the user has spawned carry on.
bool engine_replace_map(Engine *engine, Map *map);

#endif
