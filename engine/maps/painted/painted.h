// An Aseprite file as a side-on level. A pixel is a unit: the level stands in the plane y = 0 with
// its bottom left corner at the origin, and is seen from the -Y side.
#ifndef ENGINE_MAPS_PAINTED_PAINTED_H
#define ENGINE_MAPS_PAINTED_PAINTED_H

#include "common/reader.h"
#include "engine/maps/map.h"
#include "engine/maps/painted/solid.h"

// Along Y. Sprites between the last two show between `solid` and `foreground`.
enum { PAINTED_EYE_Y = -96, PAINTED_FRONT_Y = -48, PAINTED_BACK_Y = 32768 };

// Logs a failure; the caller destroys the map. Its `start` is where the player's feet go.
bool painted_load(Map *map, Reader file, const MapRequest *request);

bool is_aseprite_file(const char *name);
// Whether a file that is given or dropped is a map. An Aseprite file is if it lies in a maps/.
bool opens_as_map(const char *path);

// Null for a map of another kind.
const SolidPixels *painted_solid(const Map *map);

#endif
