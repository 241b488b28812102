// Chooses where the player starts in a Bsp.
#ifndef ENGINE_MAPS_BSP_PLAYER_START_H
#define ENGINE_MAPS_BSP_PLAYER_START_H

#include "engine/maps/bsp/bsp.h"

// Sets the map's start to its start entity, or else to the floor with the best view, or else to a
// point in the air outside the map. Call it after bsp_place_entities.
void bsp_place_start(Map *map);

#endif
