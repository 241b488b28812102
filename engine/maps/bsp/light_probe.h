// Finds the light at a point of a Bsp, which is that of the lightmap on the floor below it.
#ifndef ENGINE_MAPS_BSP_LIGHT_PROBE_H
#define ENGINE_MAPS_BSP_LIGHT_PROBE_H

#include "engine/maps/bsp/bsp.h"

// Implements map_light_parts_at.
uint32_t bsp_light_parts_at(const Map *map, vec3s point, wisp_light_part *parts);

#endif
