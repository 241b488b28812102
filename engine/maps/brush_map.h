// Loads the two kinds of map that are made of brushes. Each becomes a Bsp, and from there on they
// are drawn, lit and traced in the same way.
#ifndef ENGINE_MAPS_BRUSH_MAP_H
#define ENGINE_MAPS_BRUSH_MAP_H

#include "common/reader.h"
#include "engine/maps/data/map_request.h"

// On failure these log the cause and return false, and the caller destroys the map.
bool brush_map_load_bsp(Map *map, Reader file, const MapRequest *request);
bool brush_map_load_source(Map *map, Reader file, const MapRequest *request);

#endif
