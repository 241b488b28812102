// Cutting a level's picture into tiles, so that clear and repeated parts take no memory.
#ifndef ENGINE_MAPS_PAINTED_TILES_H
#define ENGINE_MAPS_PAINTED_TILES_H

#include "engine/maps/map.h"

// Adds a surface of four vertices for each tile that shows anything, in the plane at `y`. The
// pixels are in straight alpha. False when memory runs out.
bool tiles_add(Mesh *mesh, const Rgba *pixels, int32_t width, int32_t height, float y);

// Those in the frustum, in the order in which they were added.
void tiles_find_visible(Map *map, const Sight *sight, SurfaceList *surfaces);

#endif
