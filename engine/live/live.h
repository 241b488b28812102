// Keeping what is shown in step with the files on disk.
#ifndef ENGINE_LIVE_LIVE_H
#define ENGINE_LIVE_LIVE_H

#include "engine/live/arrivals.h"
#include "engine/live/map_job.h"
#include "engine/platform/watcher.h"

typedef struct Live {
    Watcher watcher;
    Arrivals arrivals;
    MapJob *map_job;     // null unless the map is being loaded again
    bool is_baking;      // that job is the second, which bakes the light that the first sketched
    Strings saved_parts; // the map's other files that have changed since it last loaded
    char *failed_map;    // owned; as it was typed; null unless the last one asked for did not open
    Lookup failed_lookup;
    char *shader_folder; // owned; null unless run from a checkout
} Live;

// Watches the search path.
void live_start(struct Engine *engine);
void live_stop(Live *live);
// For a new map: gives up what was on its way to the old one.
void live_forget_map(Live *live);
// For a file that has been read. A search name needs nothing more.
void live_watch_file(Live *live, const char *name);

// For a map that did not open: it is tried again when it is saved.
void live_await_map(struct Engine *engine, const char *typed, Lookup lookup);

// Once a frame. Loading goes on in the background, but for that of an awaited map.
void live_update(struct Engine *engine);
// Waits until every change so far has taken full effect, as a headless run must.
void live_catch_up(struct Engine *engine);

// Loads the map again in the background. The player, the clock and spawned entities carry on.
void live_reload_map(struct Engine *engine);
// A file dropped on the window: a map is opened, and anything else is shown as a sprite.
void live_drop(struct Engine *engine, const char *path);

#endif
