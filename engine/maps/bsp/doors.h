// Doors open for a player who is near, whatever their keys and triggers.
#ifndef ENGINE_MAPS_BSP_DOORS_H
#define ENGINE_MAPS_BSP_DOORS_H

#include "engine/maps/bsp/bsp.h"

// See map_open_doors.
void bsp_open_doors(Map *map, vec3s eye);

#endif
