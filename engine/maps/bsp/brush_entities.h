// Applies a map's entities to its brush models: doors, walls, triggers and teleporters.
#ifndef ENGINE_MAPS_BSP_BRUSH_ENTITIES_H
#define ENGINE_MAPS_BSP_BRUSH_ENTITIES_H

#include "engine/maps/bsp/bsp_load.h"

// Decides where each model stands, whether it is drawn and what it stops, and lists the map's
// teleporters.
void bsp_place_entities(const BspLoad *load);

#endif
