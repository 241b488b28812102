// The running engine: all of its state, and the steps that change it.
#ifndef ENGINE_APP_ENGINE_H
#define ENGINE_APP_ENGINE_H

#include "engine/app/services.h"
#include "engine/console/console.h"
#include "engine/console/prompt.h"
#include "engine/entities/entities.h"
#include "engine/platform/display.h"
#include "engine/view/eye.h"
#include "engine/view/overlay.h"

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

typedef struct Engine {
    Services services;
    Console console;
    Prompt prompt;
    ARRAY(Script) scripts; // that have more to run
    Display display;
    wisp_renderer *renderer;
    Overlay overlay;

    Map *map;
    wisp_world *world;
    uint32_t maps_entered;
    SurfaceList surfaces; // in sight in the last frame
    Entities entities;
    Eye eye;
    Clock clock;
    wisp_fog fog;

    double front_end_ms, frame_seconds; // of the last frame
    bool is_quitting;
    bool command_failed, file_failed;
} Engine;

// Starts from zero, in the void, and must not move. Logs a failure; stop it either way.
bool engine_start(Engine *engine, const Flags *flags);
void engine_stop(Engine *engine);

// Loads a sprite by what the user typed, and uploads it. A failure is logged, and leaves a
// placeholder's handle.
bool engine_load_sprite(Engine *engine, const char *typed, Lookup lookup, wisp_sprite *sprite);

// Takes the map, removes every entity and restarts the clock. On failure all stays as it was.
bool engine_enter_map(Engine *engine, Map *map);
bool engine_load_map(Engine *engine, const char *typed, Lookup lookup);

// Runs the text as a script of its own, up to its end or its first `wait`. `origin` names its
// file, and may be null.
void engine_run(Engine *engine, const char *text, const char *origin);
// Counts a frame for each waiting script, and runs on those that are done waiting.
void engine_resume_scripts(Engine *engine);

// Both move the eye, and the game clock unless it is paused: by real time, or by one tick.
void engine_advance(Engine *engine, double seconds);
void engine_tick(Engine *engine);

#endif
