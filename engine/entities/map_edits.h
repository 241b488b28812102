// What the user has done to a map's entities with `spawn`, `ent` and `remove`: carried over when
// the map is loaded again, or saved.
#ifndef ENGINE_ENTITIES_MAP_EDITS_H
#define ENGINE_ENTITIES_MAP_EDITS_H

#include "engine/app/engine.h"

// Owns its keys.
typedef struct MapEdit {
    Dictionary before, after; // the second is empty for an entity that was removed
} MapEdit;

typedef ARRAY(MapEdit) MapEdits;

// Those to the map's own entities.
MapEdits map_edits_take(const Engine *engine);
// Reads sprites.json, and spawns the map's entities in place of any that came from a map before.
// An edit holds for an entity that still has the same keys. Frees the edits.
void map_edits_spawn(Engine *engine, MapEdits edits);

// Writes maps/NAME.ent in the user directory, and makes those entities the map's. Logs a failure.
bool map_edits_save(Engine *engine);

#endif
