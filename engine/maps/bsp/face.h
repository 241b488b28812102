// The geometry of a face, and its texture and lightmap coordinates.
#ifndef ENGINE_MAPS_BSP_FACE_H
#define ENGINE_MAPS_BSP_FACE_H

#include "engine/maps/bsp/bsp.h"

enum { MAX_LUXELS_ACROSS = 256 }; // the limit for each side of a face's lightmap

typedef ARRAY(vec3s) FacePoints;

float bsp_face_area(const Bsp *bsp, const BspFace *face);
Extent bsp_face_extent(const Bsp *bsp, const BspFace *face);
// The point of the face's plane that has the coordinates u and v on the two world axes that follow
// the dominant axis of its normal.
vec3s bsp_face_point(const Bsp *bsp, const BspFace *face, float u, float v);

// The next three functions need a face that has corners.

// The average of the face's corners.
vec3s bsp_face_center(const Bsp *bsp, const BspFace *face);
// A grid of points on the face, about `spacing` units apart. There is always at least one point.
// The caller frees the items.
FacePoints bsp_face_grid(const Bsp *bsp, const BspFace *face, float spacing);
// The point of the face that is nearest to `point`, which must lie in the face's plane.
vec3s bsp_face_nearest(const Bsp *bsp, const BspFace *face, vec3s point);

// Sets the face's `first_luxel` and `luxels`. Returns false if its lightmap would be too large.
bool bsp_measure_face(const Bsp *bsp, BspFace *face);
// How many lightmaps the face has.
size_t bsp_face_style_count(const BspFace *face);
// How many luxels the face has, in all of its lightmaps together.
size_t bsp_face_luxels(const BspFace *face);

// The index of the face's texture and material. A BSP file gets a checker as its last texture,
// which stands in for any index that is out of range.
static inline uint32_t bsp_face_material(const Bsp *bsp, const BspFace *face) {
    return MIN(bsp->texinfos.items[face->texinfo].texture, (uint32_t)bsp->textures.count - 1);
}

static inline const BspTexture *bsp_face_texture(const Bsp *bsp, const BspFace *face) {
    return &bsp->textures.items[bsp_face_material(bsp, face)];
}

static inline vec3s bsp_face_normal(const Bsp *bsp, const BspFace *face) {
    return glms_vec3_scale(bsp->planes.items[face->plane].normal, face->faces_back ? -1 : 1);
}

// A face's corners are numbered clockwise, seen from its front.
static inline vec3s bsp_face_corner(const Bsp *bsp, const BspFace *face, uint32_t corner) {
    const int32_t edge = bsp->face_edges.items[face->edges.first + corner];
    return bsp->vertices.items[bsp->edges.items[abs(edge)].ends[edge < 0]];
}

// A point's texture coordinate on one axis, in texels. The map compilers used doubles for this, and
// with floats the size of a lightmap can come out wrong by one.
static inline double bsp_texel_at(const Bsp *bsp, const BspFace *face, int axis, vec3s point) {
    const float *along = bsp->texinfos.items[face->texinfo].axes[axis];
    return (double)point.x * along[0] + (double)point.y * along[1] + (double)point.z * along[2] +
           along[3];
}

// A point's lightmap coordinate on one axis, in luxels. A BSP file's lightmaps follow its textures,
// whereas a compiled source's follow the world's axes.
static inline double bsp_luxel_at(const Bsp *bsp, const BspFace *face, int axis, vec3s point) {
    if (bsp->format != BSP_SOURCE)
        return bsp_texel_at(bsp, face, axis, point) / TEXELS_PER_LUXEL;
    return point.raw[(dominant_axis(bsp->planes.items[face->plane].normal) + 1 + axis) % 3] /
           bsp->luxel_units;
}

#endif
