#include "engine/maps/bsp/face.h"

#include <assert.h>

Extent bsp_face_extent(const Bsp *bsp, const BspFace *face) {
    Extent extent = EMPTY_EXTENT;
    for (uint32_t i = 0; i < face->edges.count; i++)
        extent = extent_with(extent, bsp_face_corner(bsp, face, i));
    return extent;
}

vec3s bsp_face_center(const Bsp *bsp, const BspFace *face) {
    assert(face->edges.count > 0);
    const vec3s first = bsp_face_corner(bsp, face, 0);
    // Summing offsets from the first corner keeps precision far from the origin.
    vec3s sum = glms_vec3_zero();
    for (uint32_t i = 1; i < face->edges.count; i++)
        sum = glms_vec3_subadd(bsp_face_corner(bsp, face, i), first, sum);
    return glms_vec3_muladds(sum, 1 / (float)face->edges.count, first);
}

vec3s bsp_face_point(const Bsp *bsp, const BspFace *face, float u, float v) {
    const vec3s normal = bsp->planes.items[face->plane].normal;
    const int axis = dominant_axis(normal);
    vec3s point = glms_vec3_zero();
    point.raw[(axis + 1) % 3] = u;
    point.raw[(axis + 2) % 3] = v;
    point.raw[axis] = -bsp_plane_distance(bsp, face->plane, point) / normal.raw[axis];
    return point;
}

vec3s bsp_face_nearest(const Bsp *bsp, const BspFace *face, vec3s point) {
    const vec3s normal = bsp_face_normal(bsp, face);
    vec3s nearest = point, from = bsp_face_corner(bsp, face, face->edges.count - 1);
    float nearest_squared = INFINITY;
    for (uint32_t i = 0; i < face->edges.count; i++) {
        const vec3s to = bsp_face_corner(bsp, face, i);
        const vec3s edge = glms_vec3_sub(to, from), offset = glms_vec3_sub(point, from);
        if (glms_vec3_dot(glms_vec3_cross(edge, offset), normal) > 0) {
            const float part = glm_clamp_zo(glms_vec3_dot(offset, edge) / glms_vec3_norm2(edge));
            const vec3s on_edge = glms_vec3_muladds(edge, part, from);
            nearest = glms_vec3_distance2(on_edge, point) < nearest_squared ? on_edge : nearest;
            nearest_squared = glms_vec3_distance2(nearest, point);
        }
        from = to;
    }
    return nearest;
}

FacePoints bsp_face_grid(const Bsp *bsp, const BspFace *face, float spacing) {
    const Extent extent = bsp_face_extent(bsp, face);
    const vec3s size = glms_vec3_sub(extent.max, extent.min);
    const int u = (dominant_axis(bsp_face_normal(bsp, face)) + 1) % 3, v = (u + 1) % 3;
    const int columns = (int)ceilf(size.raw[u] / spacing), rows = (int)ceilf(size.raw[v] / spacing);
    FacePoints points = {0};
    for (int i = 0; i < columns * rows; i++) {
        const int column = i % columns, row = i / columns;
        const vec3s point =
            bsp_face_point(bsp, face, extent.min.raw[u] + size.raw[u] * (column + 0.5F) / columns,
                           extent.min.raw[v] + size.raw[v] * (row + 0.5F) / rows);
        if (glms_vec3_eqv(bsp_face_nearest(bsp, face, point), point))
            MUST_PUSH(points, point);
    }
    if (points.count == 0)
        MUST_PUSH(points, bsp_face_center(bsp, face));
    return points;
}

float bsp_face_area(const Bsp *bsp, const BspFace *face) {
    float area = 0;
    for (uint32_t i = 2; i < face->edges.count; i++) {
        const vec3s first = bsp_face_corner(bsp, face, 0);
        area +=
            glms_vec3_norm(glms_vec3_cross(glms_vec3_sub(bsp_face_corner(bsp, face, i - 1), first),
                                           glms_vec3_sub(bsp_face_corner(bsp, face, i), first)));
    }
    return area / 2;
}

size_t bsp_face_style_count(const BspFace *face) {
    size_t count = 0;
    while (count < FACE_STYLES && face->styles[count] != NO_STYLE)
        count++;
    return count;
}

size_t bsp_face_luxels(const BspFace *face) {
    return (size_t)face->luxels[0] * face->luxels[1] * bsp_face_style_count(face);
}

bool bsp_measure_face(const Bsp *bsp, BspFace *face) {
    for (int axis = 0; axis < 2; axis++) {
        float lowest = INFINITY, highest = -INFINITY;
        for (uint32_t i = 0; i < face->edges.count; i++) {
            const float luxel = (float)bsp_luxel_at(bsp, face, axis, bsp_face_corner(bsp, face, i));
            lowest = fminf(lowest, luxel);
            highest = fmaxf(highest, luxel);
        }
        const float first = floorf(lowest), last = ceilf(highest);
        if (!(fabsf(first) < (float)INT32_MAX / 2 && last - first < MAX_LUXELS_ACROSS))
            return false;
        face->first_luxel[axis] = (int32_t)first;
        face->luxels[axis] = (int32_t)(last - first) + 1;
    }
    return true;
}
