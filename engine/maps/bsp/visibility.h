// Finds the faces of a Bsp that may be in view, from its potentially visible sets and the frustum.
#ifndef ENGINE_MAPS_BSP_VISIBILITY_H
#define ENGINE_MAPS_BSP_VISIBILITY_H

#include "engine/maps/bsp/bsp.h"

// Implements map_find_visible.
void bsp_find_visible(Map *map, const MapView *view, SurfaceList *surfaces);
// Sets `blocks_visibility` on each translucent liquid that the visibility data treats as opaque.
// While such a face may be in view, bsp_find_visible ignores that data.
void bsp_find_visibility_blockers(const Map *map);

#endif
