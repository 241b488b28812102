// This folder keeps what is shown in step with the files on disk. docs/live.md has the rules.
//
// The watcher reports the paths that have changed, and live_poll works out what they affect.
// engine/runtime/reload.c acts on that: it has the library refresh sprites, starts a MapJob to load
// the map again, and passes new files to the Autospawn. saved_settings.h goes the other way, and
// writes settings that were tried in the console back to disk.
#ifndef ENGINE_LIVE_LIVE_H
#define ENGINE_LIVE_LIVE_H

#include "engine/live/autospawn.h"
#include "engine/live/map_job.h"
#include "engine/platform/watcher.h"

typedef struct Live {
    Services *services;
    Watcher watcher;
    Strings held_paths; // changed, and held back until a burst of changes is over
    bool is_in_burst;
    double burst_start, hold_end; // in real seconds
    Autospawn autospawn;
    MapJob *map_job; // null unless the map is being loaded again
    bool is_baking;  // that job is the second one, which bakes the light that the first previewed
    Strings saved_parts; // the map's textures, WADs and the like that changed since it last loaded
    char *failed_map; // owned; the name as typed, if the last map that was asked for did not open
    Lookup failed_lookup;
    char *shader_folder; // owned; null unless the program runs from a checkout
} Live;

// A batch of changed files, and what must be loaded again because of them.
typedef struct FileChanges {
    Strings paths;    // absolute; the caller frees them
    bool all_sprites; // every sprite must check its own files, as `paths` may not name them all
    bool map, failed_map, classes, shaders;
} FileChanges;

// Starts watching the search path. `live` must be zeroed. New sprites are spawned in `level`, and
// announced at `notice_level`.
void live_start(Live *live, Level *level, const Display *display, const Cvars *cvars,
                LogLevel notice_level);
void live_stop(Live *live);

// Watches a file that was read by its absolute path. It ignores a search name, because the search
// path is watched as a whole.
void live_watch_file(Live *live, const char *name);
// Watches all that a sprite was read from, once it has loaded or failed. `name` may be null.
void live_watch_sprite(Live *live, wisp_sprite sprite, const char *name);
// Remembers a map that did not open, so that live_poll reports when it is saved.
void live_watch_failed_map(Live *live, const char *typed, Lookup lookup);

// Collects the files that have changed, and mounts changed archives again. A file that may still be
// being written is left for a later call, unless `takes_all` is set.
FileChanges live_poll(Live *live, const Map *map, bool takes_all);

void live_cancel_map_job(Live *live);
// For a new map: cancels the reloads and spawns that were under way for the old one.
void live_forget_map(Live *live);

#endif
