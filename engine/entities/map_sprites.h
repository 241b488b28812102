// The sprites that a map asks for: by an entity's `model`, or by its class in sprites.json.
#ifndef ENGINE_ENTITIES_MAP_SPRITES_H
#define ENGINE_ENTITIES_MAP_SPRITES_H

#include "engine/app/services.h"
#include "engine/entities/entities.h"
#include "engine/maps/map.h"

// A sprite that fails is logged once, and stands there as a placeholder.
void map_sprites_spawn(Entities *entities, const Map *map, Services *services);

#endif
