// Turns portals into the polygons that are drawn. It drops those that cannot be seen, merges
// neighbours that look alike, and splits any that is too large for a lightmap.
#ifndef ENGINE_MAPS_COMPILE_FACE_POLYGONS_H
#define ENGINE_MAPS_COMPILE_FACE_POLYGONS_H

#include "engine/maps/compile/compiler.h"

// Replaces the current model's portals with face polygons, and gives each node its range of faces.
void face_polygons_make(MapCompiler *compiler);

#endif
