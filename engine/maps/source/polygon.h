// Convex polygons in doubles: floats are too coarse to cut brushes against each other.
#ifndef ENGINE_MAPS_SOURCE_POLYGON_H
#define ENGINE_MAPS_SOURCE_POLYGON_H

#include "engine/maps/map.h"

static const double ON_PLANE = 1.0 / 8192; // a point this near a plane lies in it
static const double WORLD_REACH = 65536;   // no brush goes further from the origin on any axis

typedef struct Point {
    double at[3];
} Point;

typedef struct Plane {
    Point normal;
    double distance;
} Plane;

// Its corners run counterclockwise, seen from the front. Zero is an empty one.
typedef ARRAY(Point) Polygon;

// Which sides of a plane something reaches; neither if it lies in the plane.
typedef enum Reach { REACH_NEITHER = 0, REACH_FRONT = 1, REACH_BACK = 2, REACH_BOTH = 3 } Reach;

// a + b * scale
static inline Point point_step(Point a, Point b, double scale) {
    return (Point){
        {a.at[0] + b.at[0] * scale, a.at[1] + b.at[1] * scale, a.at[2] + b.at[2] * scale}};
}

static inline Point point_minus(Point a, Point b) {
    return point_step(a, b, -1);
}

static inline double point_dot(Point a, Point b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static inline Point point_cross(Point a, Point b) {
    return (Point){{a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                    a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

// Zero for one that is too short to have a direction.
static inline Point point_unit(Point a) {
    const double length = sqrt(point_dot(a, a));
    return length < 1e-9 ? (Point){{0}}
                         : (Point){{a.at[0] / length, a.at[1] / length, a.at[2] / length}};
}

static inline vec3s point_narrow(Point a) {
    return (vec3s){{(float)a.at[0], (float)a.at[1], (float)a.at[2]}};
}

static inline double plane_height(Plane plane, Point point) {
    return point_dot(plane.normal, point) - plane.distance;
}

static inline Plane plane_flip(Plane plane) {
    return (Plane){point_minus((Point){{0}}, plane.normal), -plane.distance};
}

static inline bool plane_is_slanted(Plane plane) {
    return glms_vec3_norm_one(point_narrow(plane.normal)) > 1;
}

static inline Point polygon_corner(const Polygon *polygon, size_t index) {
    return polygon->items[index % polygon->count];
}

// A square on the plane that is larger than any map.
Polygon polygon_on_plane(Plane plane);
Polygon polygon_copy(const Polygon *polygon);
void polygon_free(Polygon *polygon);

Reach polygon_reach(const Polygon *polygon, Plane plane);
// The part behind the plane, of a polygon that reaches both sides.
Polygon polygon_behind(const Polygon *polygon, Plane plane);
// Keeps only what reaches behind the plane, which may be nothing.
void polygon_clip(Polygon *polygon, Plane plane);
void polygon_reverse(Polygon *polygon);
Extent polygon_extent(const Polygon *polygon);

// Grows `a` by `b`, if they share an edge and are convex together.
bool polygon_merge(Polygon *a, const Polygon *b, Point normal);

#endif
