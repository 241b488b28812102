// The lights that are baked, and how they fade with distance. A level of 256 is full light.
#ifndef ENGINE_MAPS_LIGHT_LIGHTS_H
#define ENGINE_MAPS_LIGHT_LIGHTS_H

#include "engine/base/memory.h"

#include <cglm/struct.h>

// Light below these levels is not worth a shadow ray. Bounced light has the lower threshold because
// it is the sum of many faint patches.
static const float MIN_LEVEL = 0.25F, MIN_BOUNCE_LEVEL = 0.01F;

// At this distance an inverse or inverse-square light has its nominal level.
static const float LIGHT_UNIT_DISTANCE = 128;

// All but the last two have the numbers that a light's `delay` key uses.
typedef enum Falloff {
    FALLOFF_LINEAR,
    FALLOFF_INVERSE,
    FALLOFF_INVERSE_SQUARE,
    FALLOFF_NONE,
    FALLOFF_LOCAL_MINIMUM, // adds no light, but sets a minimum for everything that it reaches
    FALLOFF_SOFT_SQUARE,
    FALLOFF_SUN,
    FALLOFF_BOUNCE, // a lit patch of a face; its level is multiplied by its area
} Falloff;

// The cache's key hashes a light's bytes, so this struct must have no padding.
typedef struct MapLight {
    Falloff falloff;
    vec3s origin, color;
    vec3s direction; // the way that a sun, a spotlight or a patch shines
    float level;
    float distance_scale;         // multiplies the distance before the falloff is applied
    float angle_scale;            // the share of the light that depends on the angle of incidence
    float outer_cone, inner_cone; // cosines of half angles; -2 if the light is not a spotlight
    float bounce;                 // scales how much of the light surfaces reflect; usually 1
    float range;                  // the distance beyond which the light is too faint to count
    uint32_t style;
    // A soft light is made of many MapLights, which this numbers from 1. Each of them is traced
    // from only one of a luxel's samples. It is 0 for any other light.
    uint32_t soft_index;
} MapLight;

typedef ARRAY(MapLight) MapLights;

// This struct is hashed as bytes too.
typedef struct ModelLight {
    vec3s min_light;        // the lowest level of each channel
    uint32_t casts_shadows; // 0 or 1
} ModelLight;

// Everything that a map's entities say about its light.
typedef struct MapLighting {
    MapLights lights;
    ModelLight *models; // owned; one for each model of the Bsp
    struct {
        float range; // multiplies every level, as `_range` does
        float gamma;
        float dirt, dirt_depth; // how much corners are darkened, and up to what distance
        float luxel_units;      // the width of a luxel that the map asks for
    } settings;
    bool is_lit; // false if the map asks for no light at all, and so is shown fully lit
} MapLighting;

void lighting_free(MapLighting *lighting);
// Keeps one in eight of the lights that make up each soft light, and makes those eight times as
// bright.
void lighting_reduce_for_preview(MapLighting *lighting);

// The light's level at a distance, before cones, angles and shadows.
float light_level_at(const MapLight *light, float distance);
// The distance at which the light's level falls to `min_level`.
float light_range(const MapLight *light, float min_level);

// Returns one of `count` directions that are spread evenly over a cone around `axis`. `cosine` is
// the cosine of the cone's half angle.
vec3s spread_direction(vec3s axis, float cosine, uint32_t index, uint32_t count);

#endif
