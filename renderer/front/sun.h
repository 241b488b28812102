// The cascaded shadow map of the top-down shadow. The code calls its directional light the sun.
//
// Each cascade is a square around the eye, three times as wide as the one before. The cascades are
// snapped to a grid that is fixed in the world, and ignore the view's direction, so shadows do not
// shimmer as the eye moves and turns.
#ifndef RENDERER_FRONT_SUN_H
#define RENDERER_FRONT_SUN_H

#include "renderer/atlas/outline.h"
#include "renderer/front/camera.h"

// shaders/lighting.glsl has the same numbers.
enum { CASCADES = 3, SUN_DEPTH_UNITS = 16384, SUN_CELLS = 64 };

typedef struct ShadowCascade {
    Camera camera;
    vec2s center;    // in the sun's space
    float half_size; // world units from the centre to each edge
    // The bounding box of the casters, in coordinates from -1 to 1, where `top` is the lower y. It
    // is inverted while there are none.
    Box2 used;
    // A coarse grid over the cascade, one word for each row, with a bit set where there are
    // casters.
    uint64_t cells[SUN_CELLS];
} ShadowCascade;

typedef struct SunShadow {
    // Transforms to the sun's space: x and y in world units across the light, and z from 0 to 1
    // along it.
    mat4s from_world;
    vec3s direction; // the direction in which the light travels
    int32_t side;    // texels across a cascade
    ShadowCascade cascades[CASCADES];
} SunShadow;

SunShadow sun_fit_cascades(const wisp_options *options, vec3s eye);

// Returns a bit for each cascade that a caster within this sphere must be drawn into, and extends
// the `used` boxes of those cascades.
uint32_t sun_assign_cascades(SunShadow *sun, vec3s center, float radius);
// Sets the bits of a cascade's grid that lie under a quad.
void sun_mark_cells(SunShadow *sun, uint32_t index, const QuadPlane *plane, Box2 box);
// Does the same for all of an axis-aligned box.
void sun_mark_box(SunShadow *sun, uint32_t index, vec3s center, vec3s half_size);
// Returns true if any part of an axis-aligned box may be in shadow.
bool sun_may_shadow(const SunShadow *sun, vec3s center, vec3s half_size);

#endif
