// Converts between a map's entities, which are lists of keys, and the level's sprites and lights.
// An entity gets its sprite from its `model` key, or else from its class in sprites.json.
#ifndef ENGINE_LEVEL_MAP_SPRITES_H
#define ENGINE_LEVEL_MAP_SPRITES_H

#include "engine/level/level.h"

// Adds the sprite or light that the keys describe, if any. `index` is the entity's position in the
// map's list. The sprite loads in the background.
void map_sprite_spawn(Level *level, const Dictionary *keys, size_t index, bool is_edited);

// True for a sprite that Half-Life hides until a trigger switches it on. wisp has no triggers, so
// it never spawns one.
bool map_sprite_starts_off(const Dictionary *keys);

// Returns the keys that would spawn the level's entity at `index` as it is now. The caller frees
// them.
Dictionary map_sprite_keys(const Level *level, size_t index);

#endif
