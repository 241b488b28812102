// Makes liquids and brush entities translucent.
#ifndef ENGINE_MAPS_TEXTURES_TRANSLUCENCY_H
#define ENGINE_MAPS_TEXTURES_TRANSLUCENCY_H

#include "engine/maps/bsp/bsp_load.h"

// Sets the clearness of the mesh's materials. Call it after bsp_place_entities. Logs a failure.
bool translucency_apply(BspLoad *load);

#endif
