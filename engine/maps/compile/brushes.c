#include "engine/maps/compile/brushes.h"

static bool is_same_plane(Plane3d a, Plane3d b) {
    return vec3d_dot(a.normal, b.normal) > 1 - 1e-12 &&
           fabs(a.distance - b.distance) <= PLANE_EPSILON;
}

// Clips each side by all the others. Returns false if they enclose no volume, or one that is out of
// range.
static bool shape_brush(MapBrush *brush, BrushSide *sides) {
    size_t shaped = 0;
    brush->extent = EMPTY_EXTENT;
    for (uint32_t i = 0; i < brush->sides.count; i++) {
        ConvexPolygon *polygon = &sides[i].polygon;
        *polygon = polygon_on_plane(sides[i].plane);
        for (uint32_t k = 0; k < brush->sides.count; k++)
            // Of two sides in the same plane, the first one is kept.
            if (k < i || !is_same_plane(sides[i].plane, sides[k].plane))
                polygon_clip(polygon, sides[k].plane);
        brush->extent = extent_union(brush->extent, polygon_extent(polygon));
        shaped += polygon->count > 0;
    }
    return shaped >= 4 && glms_vec3_max(brush->extent.max) <= MAX_BRUSH_COORDINATE &&
           glms_vec3_min(brush->extent.min) >= -MAX_BRUSH_COORDINATE;
}

// The textures of the sides that are drawn decide the contents. A brush with no such side is clip,
// unless it has a trigger's or a hint's texture.
static BrushContents contents_of(const MapCompiler *compiler, const MapBrush *brush) {
    static const BrushContents BY_ROLE[] = {
        [ROLE_WALL] = BRUSH_SOLID,     [ROLE_FENCE] = BRUSH_FENCE,    [ROLE_SKY] = BRUSH_SKY,
        [ROLE_WATER] = BRUSH_WATER,    [ROLE_SLIME] = BRUSH_SLIME,    [ROLE_LAVA] = BRUSH_LAVA,
        [ROLE_CLIP] = BRUSH_CLIP,      [ROLE_TELEPORT] = BRUSH_WATER, [ROLE_SKIP] = BRUSH_CLIP,
        [ROLE_TOOL_ONLY] = BRUSH_EMPTY};
    const Bsp *bsp = compiler->load->bsp;
    bool has[BRUSH_SOLID + 1] = {0};
    for (uint32_t i = 0; i < brush->sides.count; i++) {
        const BrushSide *side = &compiler->sides.items[brush->sides.first + i];
        has[BY_ROLE[bsp->textures.items[bsp->texinfos.items[side->texinfo].texture].role]] = true;
    }
    for (BrushContents contents = BRUSH_WATER; contents <= BRUSH_SOLID; contents++)
        if (has[contents])
            return contents;
    return has[BRUSH_EMPTY] ? BRUSH_EMPTY : BRUSH_CLIP;
}

bool brushes_shape(MapCompiler *compiler) {
    size_t bad = 0, first_line = 0;
    for (size_t i = 0; i < compiler->brushes.count; i++) {
        MapBrush *brush = &compiler->brushes.items[i];
        const size_t sides = brush->sides.count;
        if (!compiler_count_steps(compiler, 8 * sides * sides))
            return false;
        brush->contents = contents_of(compiler, brush);
        if (sides == 0 || !shape_brush(brush, &compiler->sides.items[brush->sides.first])) {
            brush->model = -1;
            first_line = bad++ ? first_line : brush->line;
        }
    }
    if (bad > 0)
        log_warning(compiler->load->request->log,
                    "%s: line %zu: a brush is flat, open or over %.0f units out; %zu left out",
                    compiler->load->map->name, first_line, MAX_BRUSH_COORDINATE, bad);
    return true;
}
