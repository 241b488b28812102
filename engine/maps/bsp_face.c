// The shape of a face.
#include "engine/maps/bsp.h"

Extent bsp_face_extent(const Bsp *bsp, const BspFace *face) {
    Extent extent = NO_EXTENT;
    for (uint32_t i = 0; i < face->edges.count; i++)
        extent = extent_with(extent, bsp_face_corner(bsp, face, i));
    return extent;
}

vec3s bsp_face_middle(const Bsp *bsp, const BspFace *face) {
    const vec3s first = bsp_face_corner(bsp, face, 0);
    vec3s sum = glms_vec3_zero(); // from the first corner, to keep its precision far out
    for (uint32_t i = 1; i < face->edges.count; i++)
        sum = glms_vec3_subadd(bsp_face_corner(bsp, face, i), first, sum);
    return glms_vec3_muladds(sum, 1 / (float)face->edges.count, first);
}

vec3s bsp_face_point(const Bsp *bsp, const BspFace *face, float u, float v) {
    const vec3s normal = bsp->planes.items[face->plane].normal;
    const int axis = widest_axis(normal);
    vec3s point = glms_vec3_zero();
    point.raw[(axis + 1) % 3] = u;
    point.raw[(axis + 2) % 3] = v;
    point.raw[axis] = -bsp_height_over(bsp, face->plane, point) / normal.raw[axis];
    return point;
}

vec3s bsp_face_nearest(const Bsp *bsp, const BspFace *face, vec3s point) {
    const vec3s normal = bsp_face_normal(bsp, face);
    vec3s nearest = point, from = bsp_face_corner(bsp, face, face->edges.count - 1);
    float least = INFINITY;
    for (uint32_t i = 0; i < face->edges.count; i++) {
        const vec3s to = bsp_face_corner(bsp, face, i);
        const vec3s edge = glms_vec3_sub(to, from), offset = glms_vec3_sub(point, from);
        if (glms_vec3_dot(glms_vec3_cross(edge, offset), normal) > 0) {
            const float part = glm_clamp_zo(glms_vec3_dot(offset, edge) / glms_vec3_norm2(edge));
            const vec3s on_edge = glms_vec3_muladds(edge, part, from);
            nearest = glms_vec3_distance2(on_edge, point) < least ? on_edge : nearest;
            least = glms_vec3_distance2(nearest, point);
        }
        from = to;
    }
    return nearest;
}

Spots bsp_face_spots(const Bsp *bsp, const BspFace *face, float spacing) {
    const Extent extent = bsp_face_extent(bsp, face);
    const vec3s size = glms_vec3_sub(extent.most, extent.least);
    const int u = (widest_axis(bsp_face_normal(bsp, face)) + 1) % 3, v = (u + 1) % 3;
    const int columns = (int)ceilf(size.raw[u] / spacing), rows = (int)ceilf(size.raw[v] / spacing);
    Spots spots = {0};
    for (int i = 0; i < columns * rows; i++) {
        const int column = i % columns, row = i / columns;
        const vec3s point =
            bsp_face_point(bsp, face, extent.least.raw[u] + size.raw[u] * (column + 0.5F) / columns,
                           extent.least.raw[v] + size.raw[v] * (row + 0.5F) / rows);
        if (glms_vec3_eqv(bsp_face_nearest(bsp, face, point), point))
            MUST_PUSH(spots, point);
    }
    if (spots.count == 0)
        MUST_PUSH(spots, bsp_face_middle(bsp, face));
    return spots;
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
