// Collision queries against a Bsp.
#ifndef ENGINE_MAPS_BSP_TRACE_H
#define ENGINE_MAPS_BSP_TRACE_H

#include "engine/maps/bsp/bsp.h"

// These two implement map_trace and map_is_in_liquid.
Trace bsp_trace(const Map *map, Hull hull, vec3s from, vec3s to);
bool bsp_is_in_liquid(const Map *map, vec3s point);
// Traces a point through one model alone.
Trace bsp_trace_model(const Bsp *bsp, const BspModel *model, vec3s from, vec3s to);

#endif
