// Loads the sky box that the worldspawn names, from six images under gfx/env/.
#ifndef ENGINE_MAPS_TEXTURES_SKY_BOX_H
#define ENGINE_MAPS_TEXTURES_SKY_BOX_H

#include "engine/maps/bsp/bsp_load.h"

// Gives the sky box to every sky surface. If a side is missing, it warns and leaves the sky as it
// is.
void sky_box_load(const BspLoad *load);

#endif
