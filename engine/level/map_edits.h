// Carries what the user has done to its entities over to a new version of the map.
#ifndef ENGINE_LEVEL_MAP_EDITS_H
#define ENGINE_LEVEL_MAP_EDITS_H

#include "engine/level/level.h"

typedef struct MapEdit {
    Hash before;      // the hash of the entity's keys in the map
    Dictionary after; // owned; the edited keys, or none if the entity is unedited or removed
    EntityInfo info;  // without its strings; its id is 0 if the entity was removed
    size_t index;     // the entity's position in the old map
    size_t matched;   // in the first edit with each hash: how many such edits have been applied
    bool is_applied;
} MapEdit;

typedef ARRAY(MapEdit) MapEdits;

// Records the edits to the map's own entities, and the ids and anchors of them all.
MapEdits map_edits_take(const Level *level);
// Reads sprites.json, and replaces the entities that came from a map with those of the current
// map. An edit applies to an entity whose keys have not changed. Frees the edits.
void map_edits_spawn(Level *level, MapEdits edits);

// Adds an entity that was removed. `map_keys` are those that it had in the map, or else empty.
void map_edits_bring_back(Level *level, wisp_entity entity, EntityInfo info,
                          const Dictionary *map_keys);

#endif
