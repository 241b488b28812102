// Finds the way in which a map's sun shines, for the sprites that have a normal map.
#ifndef ENGINE_MAPS_LIGHT_SUN_DIRECTION_H
#define ENGINE_MAPS_LIGHT_SUN_DIRECTION_H

#include "engine/maps/data/entity_text.h"

#include <cglm/struct.h>

// The sun is the worldspawn's `_sunlight`, or else the first light_environment. Returns all zeros
// for a map that has neither.
vec3s map_sun_direction(const EntityList *entities);

#endif
