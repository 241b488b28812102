// Makes the collision brushes that stop the player. Each is a brush grown by the player's box, so
// that the player can be traced as a point.
#ifndef ENGINE_MAPS_COMPILE_COLLISION_H
#define ENGINE_MAPS_COMPILE_COLLISION_H

#include "engine/maps/compile/compiler.h"

// Gives the current model a collision brush for each of these brushes that stops the player.
void collision_add_brushes(MapCompiler *compiler, const MapBrush *brushes, size_t count);

#endif
