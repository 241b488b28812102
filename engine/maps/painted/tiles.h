// Cuts a level's picture into tiles, so that clear and repeated parts take no memory.
#ifndef ENGINE_MAPS_PAINTED_TILES_H
#define ENGINE_MAPS_PAINTED_TILES_H

#include "engine/maps/data/map_data.h"

// Adds a quad in the plane at `y` for each tile that is not wholly clear. The pixels have straight
// alpha. Returns false if memory runs out.
bool tiles_add(Mesh *mesh, const Rgba *pixels, int32_t width, int32_t height, float y);
// Lists the tiles that are in the frustum, in the order in which they were added.
void tiles_find_visible(Map *map, const MapView *view, SurfaceList *surfaces);

#endif
