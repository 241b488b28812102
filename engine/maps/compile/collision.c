#include "engine/maps/compile/collision.h"

// Adds a plane, moved outwards to where the player's origin is when its box touches that plane. A
// plane with a normal that the brush already has is skipped.
static void add_plane(Bsp *bsp, CollisionBrush *grown, Plane3d plane) {
    BspPlane moved = {vec3d_to_floats(plane.normal), (float)plane.distance};
    for (int i = 0; i < 3; i++)
        moved.distance -= moved.normal.raw[i] *
                          (moved.normal.raw[i] > 0 ? PLAYER_BOX.min : PLAYER_BOX.max).raw[i];
    for (size_t i = grown->planes.first; i < bsp->planes.count; i++)
        if (glms_vec3_distance2(bsp->planes.items[i].normal, moved.normal) < 1e-10F)
            return;
    MUST_PUSH(bsp->planes, moved);
    grown->planes.count++;
}

// Adds the bevel planes along one edge. Without them a sharp edge, once grown, would stick far out
// into the air.
static void add_bevels(MapCompiler *compiler, const MapBrush *brush, CollisionBrush *grown,
                       Vec3d from, Vec3d to) {
    const BrushSide *sides = &compiler->sides.items[brush->sides.first];
    for (int axis = 0; axis < 3; axis++) {
        Vec3d along = {{0}};
        along.raw[axis] = 1;
        Plane3d bevel = {.normal = vec3d_normalize(vec3d_cross(vec3d_sub(to, from), along))};
        if (!plane_is_slanted(bevel))
            continue; // add_brush adds the axial planes
        bevel.distance = vec3d_dot(bevel.normal, from);
        PlaneSides found = SIDES_NONE;
        for (uint32_t i = 0;
             i < brush->sides.count && found != SIDES_BOTH && compiler_count_steps(compiler, 4);
             i++)
            found |= polygon_classify(&sides[i].polygon, bevel);
        // The other side at this edge runs it backwards, and so tries the opposite plane.
        if (found == SIDES_BACK)
            add_plane(compiler->load->bsp, grown, bevel);
    }
}

static void add_brush(MapCompiler *compiler, const MapBrush *brush) {
    Bsp *bsp = compiler->load->bsp;
    const BrushSide *sides = &compiler->sides.items[brush->sides.first];
    CollisionBrush grown = {extent_for_player(brush->extent), {(uint32_t)bsp->planes.count, 0}};
    for (uint32_t i = 0; i < brush->sides.count; i++)
        if (sides[i].polygon.count > 0)
            add_plane(bsp, &grown, sides[i].plane);
    for (int axis = 0; axis < 3; axis++) {
        Vec3d normal = {{0}};
        normal.raw[axis] = 1;
        add_plane(bsp, &grown, (Plane3d){normal, brush->extent.max.raw[axis]});
        add_plane(bsp, &grown, plane_flip((Plane3d){normal, brush->extent.min.raw[axis]}));
    }
    for (uint32_t i = 0; i < brush->sides.count; i++)
        for (size_t k = 0; k < sides[i].polygon.count; k++)
            add_bevels(compiler, brush, &grown, sides[i].polygon.items[k],
                       polygon_corner(&sides[i].polygon, k + 1));
    MUST_PUSH(bsp->collision_brushes, grown);
}

void collision_add_brushes(MapCompiler *compiler, const MapBrush *brushes, size_t count) {
    const uint32_t first = (uint32_t)compiler->load->bsp->collision_brushes.count;
    for (size_t i = 0; i < count && !compiler->has_failed; i++)
        if (brushes[i].contents == BRUSH_CLIP || brushes[i].contents >= BRUSH_FENCE)
            add_brush(compiler, &brushes[i]);
    compiler_model(compiler)->collision_brushes =
        (BspRange){first, (uint32_t)compiler->load->bsp->collision_brushes.count - first};
}
