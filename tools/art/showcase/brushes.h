// Writing a map's brushes and entities as Valve 220 text.
#ifndef TOOLS_ART_SHOWCASE_BRUSHES_H
#define TOOLS_ART_SHOWCASE_BRUSHES_H

#include "common/writer.h"
#include "tools/art/kit/math.h"

typedef struct MapText {
    Writer brushes, entities;
} MapText;

// A local coordinate system in which part of the map is built: X is ahead, Y to the left and Z up.
typedef struct LocalSpace {
    MapText *map;
    vec3s origin;
    int32_t yaw; // a multiple of 90
} LocalSpace;

// Returns a space that is moved and turned relative to another.
LocalSpace space_at(LocalSpace space, float x, float y, float z, int32_t yaw);

typedef enum BrushMaterial {
    STONE,
    BRICK,
    DRESSED,
    TRIM,
    FLAGSTONES,
    COBBLES,
    MARBLE,
    CARPET,
    DRAPE,
    GRASS,
    WOOD,
    METAL,
    GRATE,
    BRAZIER,
    WATER,
    SKY,
} BrushMaterial;

// Corners are rounded to whole units.
void brush_box(LocalSpace space, BrushMaterial material, vec3s corner, vec3s opposite);
// Extrudes a quadrilateral from x = `near` to `far`. Its corners are in order, as (y, z).
void brush_extrusion(LocalSpace space, BrushMaterial material, const vec2s corners[4], float near,
                     float far);
// The cylinder has eight sides and stands upright on the origin. Each end is (radius, z).
void brush_cylinder(LocalSpace space, BrushMaterial material, vec2s bottom, vec2s top);

// `keys` is key=value pairs with | between them.
void write_keys(Writer *out, const char *keys);
// The entity stands at the space's origin and faces along its X. `keys` is a format for write_keys.
void place_entity(LocalSpace space, const char *classname, const char *keys, ...) PRINTF_LIKE(3);
void place_plain_entity(LocalSpace space, const char *classname);

#endif
