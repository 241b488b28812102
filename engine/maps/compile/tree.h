// Builds a model's BSP tree, by splitting space along the brushes' sides until one brush, or air,
// fills each leaf.
#ifndef ENGINE_MAPS_COMPILE_TREE_H
#define ENGINE_MAPS_COMPILE_TREE_H

#include "engine/maps/compile/compiler.h"

// Builds the current model's nodes and leaves from its brushes, and finds their portals.
void tree_build(MapCompiler *compiler, const MapBrush *brushes, size_t count);

#endif
