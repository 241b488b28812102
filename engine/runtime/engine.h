// The running engine. This folder joins the parts below it, and holds the steps that involve
// several of them. Only this folder, the commands and engine/app see the whole Engine.
//
// One frame in a window goes: input -> scripts.h (commands) -> reload.h (changed files) ->
// engine_advance (the player and the game) -> frame.h (drawing). maps.h and sprites.h load on
// behalf of commands and reloads, and options.h passes the cvars on to the renderer.
#ifndef ENGINE_RUNTIME_ENGINE_H
#define ENGINE_RUNTIME_ENGINE_H

#include "engine/console/console.h"
#include "engine/console/prompt.h"
#include "engine/edit/editor.h"
#include "engine/game/state.h"
#include "engine/hud/elements.h"
#include "engine/inspector/inspector.h"
#include "engine/live/live.h"
#include "engine/view/clip_file.h"
#include "engine/view/orbit.h"
#include "engine/view/progress.h"

// The state of recording.h. It is zeroed between clips.
typedef struct Recording {
    ClipFile clip;
    bool has_hud;
    double turns; // of the orbit in the whole clip, or 0 if the camera is the player's
    Orbit orbit;
    PlayerCamera camera; // the player's own, which it gets back after an orbit
    uint32_t map_number; // Engine.maps_entered when the orbit began
} Recording;

// The state of question.h. It is zeroed while nothing is asked.
typedef struct Question {
    const char *action;
    const Script *asker; // the running script, until it has stopped and moved to `waiting`
    Script waiting;
} Question;

typedef struct Engine {
    Services services;
    Console console;
    Prompt prompt;
    ARRAY(Script) scripts; // those that are paused by `wait`
    Cvars applied;         // the cvars as they were when they last took effect

    Screen screen;
    Elements elements;
    LoadProgress progress;
    SpriteSet sprites;
    Level level;
    Game game;
    Live live;
    Editor editor;
    Inspector inspector;
    Question question;
    Recording recording;

    int32_t g_play;        // the cvar, as it was when the map opened
    uint32_t maps_entered; // counting the void in which the engine starts
    bool shows_help, lacks_focus;
    bool closes_prompt; // the panel has opened the console for one line
    // False in a headless run, which waits for all background work so that it is deterministic.
    bool is_real_time;
    bool has_run_saved_config; // config.cfg ran to its end, so rewriting it loses nothing
    bool is_quitting;
    bool command_failed, file_failed; // these decide the exit status
} Engine;

// True if the user has paused, or if g_autopause applies because the window lacks focus.
bool engine_is_paused(const Engine *engine);
// These move the player and, unless paused, the game and its clock: by real time, or by one tick.
void engine_advance(Engine *engine, double seconds);
void engine_tick(Engine *engine);

// Calls progress_show for a load that blocks the engine. Returns false once the user has quit.
bool engine_show_progress(Engine *engine, const char *step, float done);

// The level for messages such as "reloaded". A window shows them as notices. A headless run only
// prints them, because a notice would appear in its next screenshot.
static inline LogLevel engine_notice_level(const Engine *engine) {
    return engine->screen.display.window ? LOG_NOTICE : LOG_PLAIN;
}

// The same for a reload, which is no news just after the editor has saved.
static inline LogLevel engine_reload_level(const Engine *engine) {
    return engine->services.log.time < engine->editor.quiet_until ? LOG_PLAIN
                                                                  : engine_notice_level(engine);
}

#endif
