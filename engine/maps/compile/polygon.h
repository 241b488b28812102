// Vectors, planes and convex polygons in double precision. Floats are too coarse for clipping
// brushes against each other.
#ifndef ENGINE_MAPS_COMPILE_POLYGON_H
#define ENGINE_MAPS_COMPILE_POLYGON_H

#include "engine/base/memory.h"
#include "engine/maps/data/extent.h"

// A point within this many units of a plane counts as lying in it.
static const double PLANE_EPSILON = 1.0 / 8192;
// No brush may go further than this from the origin on any axis.
static const double MAX_BRUSH_COORDINATE = 65536;

typedef struct Vec3d {
    double raw[3];
} Vec3d;

typedef struct Plane3d {
    Vec3d normal;
    double distance;
} Plane3d;

// The corners run counterclockwise, seen from the front. A zeroed polygon is empty.
typedef ARRAY(Vec3d) ConvexPolygon;

// The sides of a plane on which a shape has points, as bits. A shape that lies in the plane has
// none.
typedef enum PlaneSides {
    SIDES_NONE = 0,
    SIDES_FRONT = 1,
    SIDES_BACK = 2,
    SIDES_BOTH = 3
} PlaneSides;

// Returns a + b * scale.
static inline Vec3d vec3d_add_scaled(Vec3d a, Vec3d b, double scale) {
    return (Vec3d){
        {a.raw[0] + b.raw[0] * scale, a.raw[1] + b.raw[1] * scale, a.raw[2] + b.raw[2] * scale}};
}

static inline Vec3d vec3d_sub(Vec3d a, Vec3d b) {
    return vec3d_add_scaled(a, b, -1);
}

static inline double vec3d_dot(Vec3d a, Vec3d b) {
    return a.raw[0] * b.raw[0] + a.raw[1] * b.raw[1] + a.raw[2] * b.raw[2];
}

static inline Vec3d vec3d_cross(Vec3d a, Vec3d b) {
    return (Vec3d){{a.raw[1] * b.raw[2] - a.raw[2] * b.raw[1],
                    a.raw[2] * b.raw[0] - a.raw[0] * b.raw[2],
                    a.raw[0] * b.raw[1] - a.raw[1] * b.raw[0]}};
}

// Returns zero for a vector that is too short to have a direction.
static inline Vec3d vec3d_normalize(Vec3d a) {
    const double length = sqrt(vec3d_dot(a, a));
    return length < 1e-9 ? (Vec3d){{0}}
                         : (Vec3d){{a.raw[0] / length, a.raw[1] / length, a.raw[2] / length}};
}

static inline vec3s vec3d_to_floats(Vec3d a) {
    return (vec3s){{(float)a.raw[0], (float)a.raw[1], (float)a.raw[2]}};
}

// The distance from the plane to a point, which is negative behind the plane.
static inline double plane_distance(Plane3d plane, Vec3d point) {
    return vec3d_dot(plane.normal, point) - plane.distance;
}

static inline Plane3d plane_flip(Plane3d plane) {
    return (Plane3d){vec3d_sub((Vec3d){{0}}, plane.normal), -plane.distance};
}

// Whether the plane's normal is off the world's axes.
static inline bool plane_is_slanted(Plane3d plane) {
    return glms_vec3_norm_one(vec3d_to_floats(plane.normal)) > 1;
}

// The index wraps around.
static inline Vec3d polygon_corner(const ConvexPolygon *polygon, size_t index) {
    return polygon->items[index % polygon->count];
}

// Returns a square in the plane that is larger than any map. The caller frees each polygon that
// these functions return.
ConvexPolygon polygon_on_plane(Plane3d plane);
ConvexPolygon polygon_copy(const ConvexPolygon *polygon);
void polygon_free(ConvexPolygon *polygon);

PlaneSides polygon_classify(const ConvexPolygon *polygon, Plane3d plane);
// Returns the part behind the plane, of a polygon that has points on both sides of it.
ConvexPolygon polygon_behind(const ConvexPolygon *polygon, Plane3d plane);
// Keeps only the part behind the plane, which may be empty.
void polygon_clip(ConvexPolygon *polygon, Plane3d plane);
void polygon_reverse(ConvexPolygon *polygon);
Extent polygon_extent(const ConvexPolygon *polygon);

// Merges `b` into `a` if they share an edge and their union is convex. Returns whether it did.
bool polygon_merge(ConvexPolygon *a, const ConvexPolygon *b, Vec3d normal);

#endif
