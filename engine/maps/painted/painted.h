// Loads an Aseprite file as a side-on level. The layers are flattened into two pictures, one behind
// the sprites and one in front, which tiles.c cuts into the mesh. The `solid` layer also becomes
// the collision mask of solid.c.
//
// A pixel is one unit. The level stands in the plane y = 0 with its bottom left corner at the
// origin, and is seen from the -Y side.
#ifndef ENGINE_MAPS_PAINTED_PAINTED_H
#define ENGINE_MAPS_PAINTED_PAINTED_H

#include "common/reader.h"
#include "engine/maps/data/map_request.h"
#include "engine/maps/painted/solid.h"

// The y coordinates of the eye and of the two pictures. Sprites between the pictures are drawn over
// `solid` and under `foreground`.
enum { PAINTED_EYE_Y = -96, PAINTED_FRONT_Y = -48, PAINTED_BACK_Y = 32768 };

// Fills the map, whose `start` is then the position of the player's feet. On failure it logs the
// cause and returns false, and the caller destroys the map.
bool painted_load(Map *map, Reader file, const MapRequest *request);

bool is_aseprite_file(const char *name);
// The level's collision mask, or null if the map is not a painted level.
const CollisionMask *painted_solid(const Map *map);

#endif
