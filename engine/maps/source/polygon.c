#include "engine/maps/source/polygon.h"

Polygon polygon_on_plane(Plane plane) {
    const Point hint = fabs(plane.normal.at[2]) < 0.7 ? (Point){{0, 0, 1}} : (Point){{1, 0, 0}};
    const Point right = point_unit(point_cross(hint, plane.normal));
    const Point up = point_cross(plane.normal, right);
    const Point middle = point_step((Point){{0}}, plane.normal, plane.distance);
    const double reach = 4 * WORLD_REACH;
    Polygon square = {0};
    for (int i = 0; i < 4; i++)
        MUST_PUSH(square, point_step(point_step(middle, right, i == 1 || i == 2 ? reach : -reach),
                                     up, i < 2 ? -reach : reach));
    return square;
}

Polygon polygon_copy(const Polygon *polygon) {
    Polygon copy = {must(calloc(polygon->count + 1, sizeof(Point))), polygon->count,
                    polygon->count + 1};
    for (size_t i = 0; i < polygon->count; i++)
        copy.items[i] = polygon->items[i];
    return copy;
}

void polygon_free(Polygon *polygon) {
    free(polygon->items);
    *polygon = (Polygon){0};
}

static Reach reach_of(double height) {
    return height > ON_PLANE ? REACH_FRONT : height < -ON_PLANE ? REACH_BACK : REACH_NEITHER;
}

Reach polygon_reach(const Polygon *polygon, Plane plane) {
    Reach reach = REACH_NEITHER;
    for (size_t i = 0; i < polygon->count && reach != REACH_BOTH; i++)
        reach |= reach_of(plane_height(plane, polygon->items[i]));
    return reach;
}

Polygon polygon_behind(const Polygon *polygon, Plane plane) {
    Polygon part = {must(calloc(polygon->count + 1, sizeof(Point))), 0, polygon->count + 1};
    for (size_t i = 0; i < polygon->count; i++) {
        const Point a = polygon->items[i], b = polygon_corner(polygon, i + 1);
        const double at_a = plane_height(plane, a), at_b = plane_height(plane, b);
        if (reach_of(at_a) != REACH_FRONT)
            MUST_PUSH(part, a);
        if ((reach_of(at_a) | reach_of(at_b)) == REACH_BOTH)
            MUST_PUSH(part, point_step(a, point_minus(b, a), at_a / (at_a - at_b)));
    }
    return part;
}

void polygon_clip(Polygon *polygon, Plane plane) {
    const Reach reach = polygon_reach(polygon, plane);
    if (reach == REACH_BACK)
        return;
    const Polygon part = reach == REACH_BOTH ? polygon_behind(polygon, plane) : (Polygon){0};
    free(polygon->items);
    *polygon = part;
}

void polygon_reverse(Polygon *polygon) {
    for (size_t i = 0; i < polygon->count / 2; i++) {
        const Point corner = polygon->items[i];
        polygon->items[i] = polygon->items[polygon->count - 1 - i];
        polygon->items[polygon->count - 1 - i] = corner;
    }
}

Extent polygon_extent(const Polygon *polygon) {
    Extent extent = NO_EXTENT;
    for (size_t i = 0; i < polygon->count; i++)
        extent = extent_with(extent, point_narrow(polygon->items[i]));
    return extent;
}

static bool is_same_point(Point a, Point b) {
    const Point apart = point_minus(a, b);
    return point_dot(apart, apart) < ON_PLANE * ON_PLANE;
}

// REACH_FRONT if the corner bulges out of the line between its neighbours, REACH_BACK for a dent.
static Reach bend_at(Point before, Point corner, Point after, Point normal) {
    const Point outward = point_unit(point_cross(point_minus(after, before), normal));
    return reach_of(point_dot(outward, point_minus(corner, before)));
}

// The edge from a's corner i is the one that ends at b's corner k + 1, run the other way.
static bool merge_along(Polygon *a, size_t i, const Polygon *b, size_t k, Point normal) {
    const Reach first =
        bend_at(polygon_corner(a, i + a->count - 1), a->items[i], polygon_corner(b, k + 2), normal);
    const Reach second =
        bend_at(polygon_corner(b, k + b->count - 1), b->items[k], polygon_corner(a, i + 2), normal);
    if ((first | second) & REACH_BACK)
        return false;
    Polygon both = {0};
    for (size_t n = second == REACH_FRONT ? 1 : 2; n < a->count; n++)
        MUST_PUSH(both, polygon_corner(a, i + n));
    for (size_t n = first == REACH_FRONT ? 1 : 2; n < b->count; n++)
        MUST_PUSH(both, polygon_corner(b, k + n));
    const bool has_area = both.count >= 3;
    polygon_free(has_area ? a : &both);
    if (has_area)
        *a = both;
    return has_area;
}

bool polygon_merge(Polygon *a, const Polygon *b, Point normal) {
    for (size_t i = 0; i < a->count; i++)
        for (size_t k = 0; k < b->count; k++)
            if (is_same_point(a->items[i], polygon_corner(b, k + 1)) &&
                is_same_point(polygon_corner(a, i + 1), b->items[k]))
                return merge_along(a, i, b, k, normal);
    return false;
}
