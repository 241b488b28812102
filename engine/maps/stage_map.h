// The backdrop of the `stage` command, which shows sprites side by side.
#ifndef ENGINE_MAPS_STAGE_MAP_H
#define ENGINE_MAPS_STAGE_MAP_H

#include "engine/maps/map.h"

// Creates a map with a gridded floor at z = 0 and a wall behind it, for sprites that stand along
// the Y axis in an area of this size. The eye starts on the -X side, far enough away to see them
// all.
Map *stage_map_create(float width, float height);

bool is_stage_map(const Map *map);
// Traces a point against the floor and the wall. They stop nothing in map_trace, so that the camera
// and `spawn` are free.
Trace stage_map_trace(const Map *map, vec3s from, vec3s to);

#endif
