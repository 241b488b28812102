// Where the top-down shadow's map lies in the world.
//
// It is a row of cascades, each a square about the eye that is three times as wide as the one
// before. They sit on a grid that is fixed in the world and do not follow the view's direction, so
// a shadow neither crawls nor changes as the eye moves and turns.
#ifndef RENDERER_FRONT_SUN_H
#define RENDERER_FRONT_SUN_H

#include "renderer/atlas/outline.h"
#include "renderer/front/camera.h"

// shaders/lighting.glsl has the same numbers.
enum { CASCADES = 3, SUN_DEPTH_UNITS = 16384, SUN_CELLS = 64 };

typedef struct ShadowCascade {
    Camera camera;
    vec2s center;    // in the sun's space
    float half_size; // world units from there to each edge
    Box2 used;       // by casters, from -1 to 1, top being the lesser y; inside out while empty
    uint64_t cells[SUN_CELLS]; // a grid over it, row by row, with a bit set where there are casters
} ShadowCascade;

typedef struct SunShadow {
    // To x and y in world units across its light, and z from 0 to 1 along it.
    mat4s from_world;
    vec3s direction; // in which its light travels
    int32_t side;    // texels across a cascade
    ShadowCascade cascades[CASCADES];
} SunShadow;

SunShadow sun_fit_cascades(const wisp_options *options, vec3s eye);

// One bit for each cascade that a caster in this sphere belongs in, whose used area then holds it.
uint32_t sun_assign_cascades(SunShadow *sun, vec3s center, float radius);
// Sets a cascade's cells under a quad that is drawn into it.
void sun_mark_cells(SunShadow *sun, uint32_t index, const QuadPlane *plane, Box2 box);
// Whether a box, which reaches this far from its centre along each axis, may be in a shadow.
bool sun_may_shadow(const SunShadow *sun, vec3s center, vec3s half_size);

#endif
