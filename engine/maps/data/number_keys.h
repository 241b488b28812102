// Warns of an entity's keys that should hold numbers and do not. The code that reads such a key
// falls back on its default, so without a warning the mapper would not learn of the mistake.
#ifndef ENGINE_MAPS_DATA_NUMBER_KEYS_H
#define ENGINE_MAPS_DATA_NUMBER_KEYS_H

#include "engine/base/log.h"
#include "engine/maps/data/map_data.h"

// What wisp takes an entity for. Only the keys that it reads for that use are checked, because mods
// give the same names other meanings on their own entities.
typedef enum EntityUse {
    USE_ANY, // for the keys that mean the same on every entity
    USE_WORLD,
    USE_PLAYER_POSITION, // a start, or a teleporter's destination
    USE_BRUSH_MODEL,
    USE_SPRITE,
    USE_DYNAMIC_LIGHT,
    USE_WORLD_LIGHTING, // this and the rest apply only when a source's light is baked
    USE_MODEL_LIGHTING,
    USE_BAKED_LIGHT,
} EntityUse;

// Each warning names the file, the entity, the key and the value. A map gives each warning once,
// and ten at most. The entity may be null.
void map_check_numbers(Map *map, Log *log, const Dictionary *entity, EntityUse use);

#endif
