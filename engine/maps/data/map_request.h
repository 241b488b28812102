// What a loader is given, and how it reads the files that go with a map.
#ifndef ENGINE_MAPS_DATA_MAP_REQUEST_H
#define ENGINE_MAPS_DATA_MAP_REQUEST_H

#include "engine/files/search_path.h"
#include "engine/maps/data/map_data.h"

enum { MAX_MAP_BYTES = 256 << 20 }; // the limit for a map, and for each file that goes with it

// Loading a map touches nothing but what its request points to, so it may run on any thread.
typedef struct MapRequest {
    const SearchPath *files;
    Log *log;
    struct Cache *cache;      // keeps baked light between runs; may be null
    uint8_t palette[768];     // the RGB colours of Quake's textures
    float water_alpha;        // the opacity of water in a map that sets none; 0 means opaque too
    bool with_entities;       // false leaves out brush entities and teleporters
    bool wants_preview_light; // if the light is not in the cache, bake a quick preview of it
    // Called regularly on the loading thread, with the name of the current step and the part of it
    // that is done, from 0 to 1. Returning false cancels the load. May be null.
    bool (*progress)(void *user, const char *step, float done);
    void *user;
} MapRequest;

// Reports progress, and returns false if the load is cancelled.
static inline bool map_request_progress(const MapRequest *request, const char *step, float done) {
    return !request->progress || request->progress(request->user, step, done);
}

// Reads a file that need not exist, and adds its name to the map's sources either way. A file that
// exists but cannot be read gives a warning. The caller frees file->data.
bool map_read_source(Map *map, const MapRequest *request, const char *name, wisp_file *file);
// Records that one of the map's sources is broken. The caller logs the warning.
void map_mark_damaged(Map *map, const char *name);
// Replaces the map's entities with those of maps/NAME.ent, and returns whether it did. A broken or
// empty file gives a warning and is ignored.
bool map_read_ent_file(Map *map, const MapRequest *request);

#endif
