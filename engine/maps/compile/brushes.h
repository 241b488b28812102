// Works out each brush's shape from its planes, and its contents from its textures.
#ifndef ENGINE_MAPS_COMPILE_BRUSHES_H
#define ENGINE_MAPS_COMPILE_BRUSHES_H

#include "engine/maps/compile/compiler.h"

// Gives each brush its polygons, extent and contents. Brushes that are flat, open or out of range
// are left out, with one warning. Returns false if the load has failed or is cancelled.
bool brushes_shape(MapCompiler *compiler);

#endif
