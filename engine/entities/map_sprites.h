// The sprites and lights that a map asks for: by an entity's `model`, or by its class in
// sprites.json. And the other way round: an entity as a map would describe it.
#ifndef ENGINE_ENTITIES_MAP_SPRITES_H
#define ENGINE_ENTITIES_MAP_SPRITES_H

#include "engine/app/engine.h"

// Adds what the keys ask for, if anything, as the map's entity of that index. Its sprite is loaded
// on demand.
void map_sprite_spawn(Engine *engine, const Dictionary *keys, size_t index, bool is_edited);

// The keys that would spawn that one of the engine's entities as it now is, for the caller to free.
Dictionary map_sprite_keys(const Engine *engine, size_t index);

#endif
