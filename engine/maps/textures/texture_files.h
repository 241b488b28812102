// Loads the textures that are not inside the map: from images under textures/, or from its WADs.
#ifndef ENGINE_MAPS_TEXTURES_TEXTURE_FILES_H
#define ENGINE_MAPS_TEXTURES_TEXTURE_FILES_H

#include "engine/maps/bsp/bsp_load.h"

// Looks for each texture that has no texels yet, and gives a checker to those that it cannot find.
// Returns false if it fails, which it logs, or if the load is cancelled.
bool textures_load_files(BspLoad *load);

#endif
