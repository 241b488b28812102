// What the user has done to a map's entities with `ent` and `remove`, carried over when the map is
// loaded again.
#ifndef ENGINE_ENTITIES_MAP_EDITS_H
#define ENGINE_ENTITIES_MAP_EDITS_H

#include "engine/app/engine.h"

typedef struct MapEdit {
    Hash before;      // of the entity's keys in the map
    Dictionary after; // owned; empty for an entity that was removed
    size_t index;     // in the map
    size_t
        claimed; // how many of the edits with this hash have found their entity; kept in the first
} MapEdit;

typedef ARRAY(MapEdit) MapEdits;

// Those to the map's own entities.
MapEdits map_edits_take(const Engine *engine);
// Reads sprites.json, and spawns the map's entities in place of any that came from a map before.
// An edit holds for an entity that still has the same keys. Frees the edits.
void map_edits_spawn(Engine *engine, MapEdits edits);

#endif
