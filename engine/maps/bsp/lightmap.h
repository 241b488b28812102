// Packs the faces' lightmaps into the mesh's single lightmap, and animates it by their light
// styles.
#ifndef ENGINE_MAPS_BSP_LIGHTMAP_H
#define ENGINE_MAPS_BSP_LIGHTMAP_H

#include "engine/maps/bsp/bsp_load.h"

// Packs and fills the mesh's lightmap. Logs a failure.
bool bsp_make_lightmap(BspLoad *load);
// Implements map_animate_light.
RowRange bsp_animate_light(Map *map, double time);

#endif
