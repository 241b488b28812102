// Writing a map's brushes and entities as Valve 220 text.
#ifndef TOOLS_ART_SHOWCASE_BRUSHES_H
#define TOOLS_ART_SHOWCASE_BRUSHES_H

#include "common/writer.h"
#include "tools/art/kit/math.h"

typedef struct MapText {
    Writer brushes, entities;
} MapText;

// A place to build from, with axes of its own: X is ahead, Y to the left and Z up.
typedef struct Site {
    MapText *map;
    vec3s origin;
    int32_t yaw; // a multiple of 90
} Site;

Site site_at(Site site, float x, float y, float z, int32_t yaw);

typedef enum Look {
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
} Look;

// Corners are rounded to whole units.
void brush_box(Site site, Look look, vec3s corner, vec3s opposite);
// Four corners in order, as (y, z), drawn out from one x to another.
void brush_slab(Site site, Look look, const vec2s corners[4], float near, float far);
// Eight-sided, upright on the site. Each end is (radius, z).
void brush_drum(Site site, Look look, vec2s bottom, vec2s top);

// `keys` is key=value pairs with | between them.
void write_keys(Writer *out, const char *keys);
// It faces the way that the site does.
void place(Site site, const char *classname, const char *keys, ...) PRINTF_LIKE(3);
void place_plain(Site site, const char *classname);

#endif
