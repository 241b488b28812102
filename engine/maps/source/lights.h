// A map's lights, which fade as those of ericw-tools do.
#ifndef ENGINE_MAPS_SOURCE_LIGHTS_H
#define ENGINE_MAPS_SOURCE_LIGHTS_H

#include "engine/maps/bsp.h"

enum { MOST_LIGHTS = 16384 };
// Levels that are not worth a ray. Patches of bounced light are many, and add up.
static const float FAINTEST = 0.25F, FAINTEST_BOUNCE = 0.01F;

// Numbered as a light's `delay`, but for the last two.
typedef enum Falloff {
    FALLOFF_LINEAR,
    FALLOFF_INVERSE,
    FALLOFF_INVERSE_SQUARE,
    FALLOFF_NONE,
    FALLOFF_LOCAL_MINIMUM, // adds nothing, but all that it sees is at least this bright
    FALLOFF_SOFT_SQUARE,
    FALLOFF_SUN,
    FALLOFF_BOUNCE, // a lit patch of wall that faces `direction`; its level is times its area
} Falloff;

// It is hashed as bytes, so it has no padding. A level of 256 is full light.
typedef struct Light {
    Falloff falloff;
    vec3s origin, color;
    vec3s direction; // in which a sun or a spotlight shines
    float level;
    float fade;                   // what distance is multiplied by
    float slant;                  // how much of the light depends on the angle at which it falls
    float outer_cone, inner_cone; // cosines; -2 for a light that shines every way
    float bounce;                 // how much of it the walls pass on; 1 is usual
    float reach;                  // beyond which it is too faint to be worth a ray
    uint32_t style;
    uint32_t turn; // one of many that make a soft light: 1 + its number. Such lights share samples
} Light;

typedef ARRAY(Light) Lights;

// Hashed as bytes too.
typedef struct ModelLight {
    vec3s least;            // the level of each channel that nothing is darker than
    uint32_t casts_shadows; // 0 or 1
} ModelLight;

typedef struct Lighting {
    Lights lights;
    ModelLight *models; // one for each
    struct {
        float range, gamma;
        float dirt, dirt_depth; // how much corners are darkened, and how far from them
        float luxel_units;
    } settings;
    bool is_lit; // else the map asks for no light, and is fully lit
} Lighting;

// False, with the cause logged, if there are too many. Free it either way.
bool lighting_read(Lighting *lighting, const BspLoad *load);
void lighting_free(Lighting *lighting);

// What is left of the level at that distance.
float light_level_at(const Light *light, float distance);

// The distance at which that falls to `faintest`.
float light_reach(const Light *light, float faintest);
// Keeps one in eight of the lights that make a soft one, as bright as all were.
void lighting_roughen(Lighting *lighting);

// Spreads `count` directions evenly about `axis`, over the cap whose rim has that cosine.
vec3s spread_direction(vec3s axis, float cosine, uint32_t index, uint32_t count);

#endif
