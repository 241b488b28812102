// Turns a model's polygons into faces that leave no cracks. Corners that nearly coincide are welded
// into one vertex, and each edge is split at every vertex that lies on it, which removes
// T-junctions.
#ifndef ENGINE_MAPS_COMPILE_FACES_H
#define ENGINE_MAPS_COMPILE_FACES_H

#include "engine/maps/compile/compiler.h"

// Replaces the current model's face polygons with vertices, edges and faces in the Bsp, and sets
// the extents of its nodes.
void faces_add(MapCompiler *compiler);

#endif
