// The cascaded shadow map of the top-down shadow. The code calls its directional light the sun.
//
// Each cascade is a square around the eye, three times as wide as the one before. The cascades are
// snapped to a grid that is fixed in the world, and ignore the view's direction, so shadows do not
// shimmer as the eye moves and turns.
#ifndef RENDERER_FRONT_SUN_H
#define RENDERER_FRONT_SUN_H

#include "renderer/atlas/outline.h"
#include "renderer/front/camera.h"
#include "renderer/front/texel_table.h"

// shaders/lighting.glsl has the same numbers.
enum { CASCADES = 3, SUN_DEPTH_UNITS = 16384, SUN_CELLS = 256 };

typedef struct ShadowCascade {
    Camera camera;
    vec2s center;    // in the sun's space
    float half_size; // world units from the centre to each edge
    // The bounding box of the casters, in coordinates from -1 to 1, where `top` is the lower y. It
    // is inverted while there are none.
    Box2 used;
} ShadowCascade;

typedef struct SunShadow {
    // Transforms to the sun's space: x and y in world units across the light, and z from 0 to 1
    // along it.
    mat4s from_world;
    vec3s direction; // the direction in which the light travels
    int32_t side;    // texels across a cascade
    ShadowCascade cascades[CASCADES];
    // A coarse grid over each cascade. A cell is SUN_CELL_MARK wherever the filter may reach a
    // caster of this cascade or of a later one, and otherwise 0. Only marked cells are drawn and
    // read.
    uint8_t cells[CASCADES][SUN_CELLS][SUN_CELLS];
} SunShadow;

enum { SUN_CELL_MARK = 255 };

// Sets all of the struct, with no cell marked.
void sun_fit_cascades(SunShadow *sun, const wisp_options *options, vec3s eye);

// Returns a bit for each cascade that a caster within this sphere must be drawn into, and extends
// the `used` boxes of those cascades.
uint32_t sun_assign_cascades(SunShadow *sun, vec3s center, float radius);
// Marks the cells that lie under a quad in that cascade.
void sun_mark_cells(SunShadow *sun, uint32_t index, const QuadPlane *plane, Box2 box);
// Does the same for all of an axis-aligned box.
void sun_mark_box(SunShadow *sun, uint32_t index, vec3s center, vec3s half_size);
// Appends a box for each row of marked cells, in the map's texels and with a margin for the filter.
// Returns false if memory runs out.
bool sun_list_patches(const SunShadow *sun, Texels *boxes);
// Returns true if any part of an axis-aligned box may be in shadow.
bool sun_may_shadow(const SunShadow *sun, vec3s center, vec3s half_size);

#endif
