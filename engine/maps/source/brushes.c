// A brush's shape and stuff, and the solid that the player's origin cannot enter.
#include "engine/maps/source/source.h"

static bool is_same_plane(Plane a, Plane b) {
    return point_dot(a.normal, b.normal) > 1 - 1e-12 && fabs(a.distance - b.distance) <= ON_PLANE;
}

// False if the sides enclose nothing, or more than the world.
static bool shape_brush(Brush *brush, Side *sides) {
    size_t shaped = 0;
    brush->extent = NO_EXTENT;
    for (uint32_t i = 0; i < brush->sides.count; i++) {
        Polygon *polygon = &sides[i].polygon;
        *polygon = polygon_on_plane(sides[i].plane);
        for (uint32_t k = 0; k < brush->sides.count; k++)
            if (k < i || !is_same_plane(sides[i].plane, sides[k].plane)) // the first twin stays
                polygon_clip(polygon, sides[k].plane);
        brush->extent = extent_join(brush->extent, polygon_extent(polygon));
        shaped += polygon->count > 0;
    }
    return shaped >= 4 && glms_vec3_max(brush->extent.most) <= WORLD_REACH &&
           glms_vec3_min(brush->extent.least) >= -WORLD_REACH;
}

// The sides that are drawn decide, and a brush with none stops the player only if it is clip.
static Stuff stuff_of(const Source *source, const Brush *brush) {
    static const Stuff BY_ROLE[] = {
        [ROLE_WALL] = STUFF_SOLID,    [ROLE_FENCE] = STUFF_FENCE,    [ROLE_SKY] = STUFF_SKY,
        [ROLE_WATER] = STUFF_WATER,   [ROLE_SLIME] = STUFF_SLIME,    [ROLE_LAVA] = STUFF_LAVA,
        [ROLE_CLIP] = STUFF_CLIP,     [ROLE_TELEPORT] = STUFF_WATER, [ROLE_SKIP] = STUFF_CLIP,
        [ROLE_MARKER] = STUFF_NOTHING};
    const Bsp *bsp = source->load.bsp;
    bool has[STUFF_SOLID + 1] = {0};
    for (uint32_t i = 0; i < brush->sides.count; i++) {
        const Side *side = &source->sides.items[brush->sides.first + i];
        has[BY_ROLE[bsp->textures.items[bsp->texinfos.items[side->texinfo].texture].role]] = true;
    }
    for (Stuff stuff = STUFF_WATER; stuff <= STUFF_SOLID; stuff++)
        if (has[stuff])
            return stuff;
    return has[STUFF_NOTHING] ? STUFF_NOTHING : STUFF_CLIP;
}

bool source_shape_brushes(Source *source) {
    size_t bad = 0, first_line = 0;
    for (size_t i = 0; i < source->brushes.count; i++) {
        Brush *brush = &source->brushes.items[i];
        const size_t sides = brush->sides.count;
        if (!source_spend(source, 8 * sides * sides))
            return false;
        brush->stuff = stuff_of(source, brush);
        if (sides == 0 || !shape_brush(brush, &source->sides.items[brush->sides.first])) {
            brush->model = -1;
            first_line = bad++ ? first_line : brush->line;
        }
    }
    if (bad > 0)
        log_warning(source->load.request->log,
                    "%s: line %zu: a brush is flat, open or over %.0f units out; %zu left out",
                    source->load.map->name, first_line, WORLD_REACH, bad);
    return true;
}

// Moves the plane out to where the player's origin is when its box touches it.
static void add_bound(Bsp *bsp, Solid *solid, Plane plane) {
    BspPlane bound = {point_narrow(plane.normal), (float)plane.distance};
    for (int i = 0; i < 3; i++)
        bound.distance -= bound.normal.raw[i] *
                          (bound.normal.raw[i] > 0 ? PLAYER_BOX.least : PLAYER_BOX.most).raw[i];
    for (size_t i = solid->planes.first; i < bsp->planes.count; i++)
        if (glms_vec3_distance2(bsp->planes.items[i].normal, bound.normal) < 1e-10F)
            return;
    MUST_PUSH(bsp->planes, bound);
    solid->planes.count++;
}

// Without these a sharp edge, grown by the box, would reach far out into the air.
static void add_bevels(Source *source, const Brush *brush, Solid *solid, Point from, Point to) {
    const Side *sides = &source->sides.items[brush->sides.first];
    for (int axis = 0; axis < 3; axis++) {
        Point along = {{0}};
        along.at[axis] = 1;
        Plane bevel = {.normal = point_unit(point_cross(point_minus(to, from), along))};
        if (!plane_is_slanted(bevel))
            continue; // the extent bounds it already
        bevel.distance = point_dot(bevel.normal, from);
        Reach reach = REACH_NEITHER;
        for (uint32_t i = 0;
             i < brush->sides.count && reach != REACH_BOTH && source_spend(source, 4); i++)
            reach |= polygon_reach(&sides[i].polygon, bevel);
        if (reach == REACH_BACK) // the side across the edge offers the opposite one
            add_bound(source->load.bsp, solid, bevel);
    }
}

static void add_solid(Source *source, const Brush *brush) {
    Bsp *bsp = source->load.bsp;
    const Side *sides = &source->sides.items[brush->sides.first];
    Solid solid = {extent_for_player(brush->extent), {(uint32_t)bsp->planes.count, 0}};
    for (uint32_t i = 0; i < brush->sides.count; i++)
        if (sides[i].polygon.count > 0)
            add_bound(bsp, &solid, sides[i].plane);
    for (int axis = 0; axis < 3; axis++) {
        Point normal = {{0}};
        normal.at[axis] = 1;
        add_bound(bsp, &solid, (Plane){normal, brush->extent.most.raw[axis]});
        add_bound(bsp, &solid, plane_flip((Plane){normal, brush->extent.least.raw[axis]}));
    }
    for (uint32_t i = 0; i < brush->sides.count; i++)
        for (size_t k = 0; k < sides[i].polygon.count; k++)
            add_bevels(source, brush, &solid, sides[i].polygon.items[k],
                       polygon_corner(&sides[i].polygon, k + 1));
    MUST_PUSH(bsp->solids, solid);
}

void source_add_solids(Source *source, const Brush *brushes, size_t count) {
    const uint32_t first = (uint32_t)source->load.bsp->solids.count;
    for (size_t i = 0; i < count && !source->has_failed; i++)
        if (brushes[i].stuff == STUFF_CLIP || brushes[i].stuff >= STUFF_FENCE)
            add_solid(source, &brushes[i]);
    source_model(source)->solids = (Run){first, (uint32_t)source->load.bsp->solids.count - first};
}
