#include "engine/maps/compile/fragment.h"

void fragment_free(BrushFragment *fragment) {
    for (size_t i = 0; i < fragment->sides.count; i++)
        polygon_free(&fragment->sides.items[i].polygon);
    free(fragment->sides.items);
}

// Takes ownership of the side's polygon.
static void fragment_add_side(BrushFragment *fragment, FragmentSide side) {
    if (side.polygon.count == 0)
        return;
    MUST_PUSH(fragment->sides, side);
    fragment->extent = extent_union(fragment->extent, polygon_extent(&side.polygon));
}

PlaneSides fragment_classify_extent(const BrushFragment *fragment, Plane3d plane, double margin) {
    double lowest = -plane.distance, highest = -plane.distance;
    for (int i = 0; i < 3; i++) {
        const double a = plane.normal.raw[i] * fragment->extent.min.raw[i];
        const double b = plane.normal.raw[i] * fragment->extent.max.raw[i];
        lowest += MIN(a, b);
        highest += MAX(a, b);
    }
    return lowest > margin ? SIDES_FRONT : highest < -margin ? SIDES_BACK : SIDES_BOTH;
}

PlaneSides fragment_classify(const BrushFragment *fragment, Plane3d plane) {
    if (fragment_classify_extent(fragment, plane, 1) != SIDES_BOTH)
        return fragment_classify_extent(fragment, plane, 1);
    PlaneSides found = SIDES_NONE;
    for (size_t i = 0; i < fragment->sides.count && found != SIDES_BOTH; i++)
        found |= polygon_classify(&fragment->sides.items[i].polygon, plane);
    return found;
}

BrushFragment fragment_behind(const BrushFragment *fragment, Plane3d plane) {
    BrushFragment part = {.brush = fragment->brush, .extent = EMPTY_EXTENT};
    FragmentSide cap = {plane, polygon_on_plane(plane), true};
    for (size_t i = 0; i < fragment->sides.count; i++) {
        FragmentSide side = fragment->sides.items[i];
        const PlaneSides found = polygon_classify(&side.polygon, plane);
        polygon_clip(&cap.polygon, side.plane);
        if (found == SIDES_FRONT)
            continue;
        side.polygon = found == SIDES_BOTH ? polygon_behind(&side.polygon, plane)
                                           : polygon_copy(&side.polygon);
        fragment_add_side(&part, side);
    }
    fragment_add_side(&part, cap);
    return part;
}

BrushFragment fragment_from_brush(const MapCompiler *compiler, const MapBrush *brush) {
    BrushFragment fragment = {.brush = brush, .extent = EMPTY_EXTENT};
    const BrushSide *sides = &compiler->sides.items[brush->sides.first];
    for (uint32_t i = 0; i < brush->sides.count; i++)
        if (sides[i].polygon.count > 0)
            fragment_add_side(
                &fragment, (FragmentSide){sides[i].plane, polygon_copy(&sides[i].polygon), false});
    return fragment;
}
