// Goes from one map to the next, or to a new version of the same map.
#ifndef ENGINE_RUNTIME_MAPS_H
#define ENGINE_RUNTIME_MAPS_H

#include "engine/runtime/engine.h"

// Describes a load with the engine's files, cache, palette and cvars.
MapRequest engine_map_request(Engine *engine);

// Loads a map, enters it and spawns its entities. On failure the current map stays, and the failed
// one is opened when its file is next saved.
bool engine_load_map(Engine *engine, const char *typed, Lookup lookup);
// Replaces the map with the stage, and lines the files up on it. Returns false if a file fails to
// load; a placeholder then stands for it.
bool engine_open_stage(Engine *engine, const char *const *files, size_t count, Lookup lookup);

// The next two take ownership of the map. If they fail, they destroy it and change nothing.

// Removes every entity and restarts the clock. It does not spawn the map's entities.
bool engine_enter_map(Engine *engine, Map *map);
// Takes a new version of the map. The player, the clock and what the user has spawned carry on.
bool engine_replace_map(Engine *engine, Map *map);

// Tells the user if a .ent file is in use, since editing the map's own entities then has no effect.
void engine_announce_ent_file(Engine *engine);

#endif
