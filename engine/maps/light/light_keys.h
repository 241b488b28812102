// Reads the kinds of value that the keys of lights have.
#ifndef ENGINE_MAPS_LIGHT_LIGHT_KEYS_H
#define ENGINE_MAPS_LIGHT_LIGHT_KEYS_H

#include "engine/maps/data/entity_text.h"

// The key's number, limited to a million either way, or `otherwise` if it is not a number.
float light_key_number(const Dictionary *entity, const char *key, float otherwise);
// The key's colour, with channels from 0 to 1, or white. The key's channels run to 255 if any of
// them is above 1.
vec3s light_key_color(const Dictionary *entity, const char *key);
// Reads a key that is a level, "R G B level", or "R G B" with the level in the channels, which run
// to 255. A level alone leaves `color` as it is. Returns false, and changes nothing, for any other
// value.
bool light_key_brightness(const Dictionary *entity, const char *key, vec3s *color, float *level);
// Reads a direction that is written as "yaw pitch roll". Returns false for any other value.
bool light_key_mangle(const Dictionary *entity, const char *key, vec3s *direction);
// The angles are in degrees, and a pitch of -90 is straight down.
vec3s light_direction(float yaw, float pitch);

#endif
