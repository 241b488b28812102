#include "engine/maps/compile/polygon.h"

ConvexPolygon polygon_on_plane(Plane3d plane) {
    const Vec3d hint = fabs(plane.normal.raw[2]) < 0.7 ? (Vec3d){{0, 0, 1}} : (Vec3d){{1, 0, 0}};
    const Vec3d right = vec3d_normalize(vec3d_cross(hint, plane.normal));
    const Vec3d up = vec3d_cross(plane.normal, right);
    const Vec3d center = vec3d_add_scaled((Vec3d){{0}}, plane.normal, plane.distance);
    const double half = 4 * MAX_BRUSH_COORDINATE;
    ConvexPolygon square = {0};
    for (int i = 0; i < 4; i++)
        MUST_PUSH(square,
                  vec3d_add_scaled(vec3d_add_scaled(center, right, i == 1 || i == 2 ? half : -half),
                                   up, i < 2 ? -half : half));
    return square;
}

ConvexPolygon polygon_copy(const ConvexPolygon *polygon) {
    ConvexPolygon copy = {must(calloc(polygon->count + 1, sizeof(Vec3d))), polygon->count,
                          polygon->count + 1};
    for (size_t i = 0; i < polygon->count; i++)
        copy.items[i] = polygon->items[i];
    return copy;
}

void polygon_free(ConvexPolygon *polygon) {
    free(polygon->items);
    *polygon = (ConvexPolygon){0};
}

static PlaneSides classify_distance(double distance) {
    return distance > PLANE_EPSILON    ? SIDES_FRONT
           : distance < -PLANE_EPSILON ? SIDES_BACK
                                       : SIDES_NONE;
}

PlaneSides polygon_classify(const ConvexPolygon *polygon, Plane3d plane) {
    PlaneSides sides = SIDES_NONE;
    for (size_t i = 0; i < polygon->count && sides != SIDES_BOTH; i++)
        sides |= classify_distance(plane_distance(plane, polygon->items[i]));
    return sides;
}

ConvexPolygon polygon_behind(const ConvexPolygon *polygon, Plane3d plane) {
    ConvexPolygon part = {must(calloc(polygon->count + 1, sizeof(Vec3d))), 0, polygon->count + 1};
    for (size_t i = 0; i < polygon->count; i++) {
        const Vec3d a = polygon->items[i], b = polygon_corner(polygon, i + 1);
        const double at_a = plane_distance(plane, a), at_b = plane_distance(plane, b);
        if (classify_distance(at_a) != SIDES_FRONT)
            MUST_PUSH(part, a);
        if ((classify_distance(at_a) | classify_distance(at_b)) == SIDES_BOTH)
            MUST_PUSH(part, vec3d_add_scaled(a, vec3d_sub(b, a), at_a / (at_a - at_b)));
    }
    return part;
}

void polygon_clip(ConvexPolygon *polygon, Plane3d plane) {
    const PlaneSides sides = polygon_classify(polygon, plane);
    if (sides == SIDES_BACK)
        return;
    const ConvexPolygon part =
        sides == SIDES_BOTH ? polygon_behind(polygon, plane) : (ConvexPolygon){0};
    free(polygon->items);
    *polygon = part;
}

void polygon_reverse(ConvexPolygon *polygon) {
    for (size_t i = 0; i < polygon->count / 2; i++) {
        const Vec3d corner = polygon->items[i];
        polygon->items[i] = polygon->items[polygon->count - 1 - i];
        polygon->items[polygon->count - 1 - i] = corner;
    }
}

Extent polygon_extent(const ConvexPolygon *polygon) {
    Extent extent = EMPTY_EXTENT;
    for (size_t i = 0; i < polygon->count; i++)
        extent = extent_with(extent, vec3d_to_floats(polygon->items[i]));
    return extent;
}

static bool is_same_point(Vec3d a, Vec3d b) {
    const Vec3d apart = vec3d_sub(a, b);
    return vec3d_dot(apart, apart) < PLANE_EPSILON * PLANE_EPSILON;
}

// Returns SIDES_FRONT for a convex corner, SIDES_BACK for a concave one, and SIDES_NONE for a
// corner on the line between its neighbours.
static PlaneSides bend_at(Vec3d before, Vec3d corner, Vec3d after, Vec3d normal) {
    const Vec3d outward = vec3d_normalize(vec3d_cross(vec3d_sub(after, before), normal));
    return classify_distance(vec3d_dot(outward, vec3d_sub(corner, before)));
}

// Merges the polygons along their shared edge, which starts at corner i of `a` and, reversed, at
// corner k of `b`. Corners that end up on a straight line are dropped.
static bool merge_along(ConvexPolygon *a, size_t i, const ConvexPolygon *b, size_t k,
                        Vec3d normal) {
    const PlaneSides first =
        bend_at(polygon_corner(a, i + a->count - 1), a->items[i], polygon_corner(b, k + 2), normal);
    const PlaneSides second =
        bend_at(polygon_corner(b, k + b->count - 1), b->items[k], polygon_corner(a, i + 2), normal);
    if ((first | second) & SIDES_BACK)
        return false;
    ConvexPolygon both = {0};
    for (size_t n = second == SIDES_FRONT ? 1 : 2; n < a->count; n++)
        MUST_PUSH(both, polygon_corner(a, i + n));
    for (size_t n = first == SIDES_FRONT ? 1 : 2; n < b->count; n++)
        MUST_PUSH(both, polygon_corner(b, k + n));
    const bool has_area = both.count >= 3;
    polygon_free(has_area ? a : &both);
    if (has_area)
        *a = both;
    return has_area;
}

bool polygon_merge(ConvexPolygon *a, const ConvexPolygon *b, Vec3d normal) {
    for (size_t i = 0; i < a->count; i++)
        for (size_t k = 0; k < b->count; k++)
            if (is_same_point(a->items[i], polygon_corner(b, k + 1)) &&
                is_same_point(polygon_corner(a, i + 1), b->items[k]))
                return merge_along(a, i, b, k, normal);
    return false;
}
