// Reads the lights of a source that was made for Half-Life, whose keys and falloff differ from
// Quake's.
#ifndef ENGINE_MAPS_LIGHT_HALF_LIFE_LIGHTS_H
#define ENGINE_MAPS_LIGHT_HALF_LIFE_LIGHTS_H

#include "engine/maps/data/entity_text.h"
#include "engine/maps/light/lights.h"

// The defaults of `_range` and `_gamma` in such a map, which match Half-Life's compiler.
static const float HALF_LIFE_RANGE = 1, HALF_LIFE_GAMMA = 2;

// Whether the entity is a light with a colour in `_light`, and none of the keys that give a Quake
// light its level and falloff. One such light makes the whole map Half-Life's.
bool is_half_life_light(const Dictionary *entity);
// Sets the light's falloff, direction and cone from the entity. The light must already have its
// origin, and the level that `_light` gives.
void half_life_light_read(MapLight *light, const Dictionary *entity, const TargetNames *targets);
// The way in which a light shines by its own angles, whatever its target.
vec3s half_life_light_direction(const Dictionary *entity);

#endif
