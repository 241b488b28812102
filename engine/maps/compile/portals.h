// Finds the portals where a tree's leaves meet, and which leaves are connected through them.
#ifndef ENGINE_MAPS_COMPILE_PORTALS_H
#define ENGINE_MAPS_COMPILE_PORTALS_H

#include "engine/maps/compile/compiler.h"

// Finds the portals in the plane of a node whose branches are built, and keeps those between
// different contents. `bounds` are the planes that enclose the node, facing outwards.
void portals_find(MapCompiler *compiler, uint32_t node, const Plane3d *bounds, size_t bound_count);
// Returns the leaf that represents this leaf's region. Two leaves are in the same region if a path
// joins them that crosses nothing solid and no sky.
uint32_t portals_region(MapCompiler *compiler, uint32_t leaf);

#endif
