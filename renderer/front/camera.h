// A camera is a wisp_view in the form that culling and orienting quads need. A light that draws a
// shadow map is a camera too.
#ifndef RENDERER_FRONT_CAMERA_H
#define RENDERER_FRONT_CAMERA_H

#include "renderer/front/float4.h"
#include "sprites/data/stance.h"

#include <cglm/struct.h>
#include <wisp/renderer.h>

typedef struct Camera {
    vec3s eye, forward, right, up;
    vec3s horizontal_right; // `right` projected onto the horizontal plane, of unit length
    // The x, y, z and w coefficients of the left, right, bottom and top planes, with normals that
    // point inward. Near and far are left out, so that culling works with any depth convention.
    Float4 side_planes[4];
    mat4s view_projection;
    float pixels_per_unit; // at a depth of 1, or at any depth if the view is orthographic
    // The most by which the pixels per unit can be fewer in another direction, as a factor of 1 or
    // more.
    float anisotropy;
    bool is_orthographic;
    bool is_omnidirectional; // true for a point light, which faces each sprite directly
} Camera;

// The unit vectors that point right and up in a quad's image.
typedef struct QuadAxes {
    vec3s right, up;
} QuadAxes;

// The position of an image in the world. `right` and `down` are each one of its pixels long.
typedef struct QuadPlane {
    vec3s origin, right, down;
} QuadPlane;

static inline vec3s plane_point(const QuadPlane *plane, float x, float y) {
    return glms_vec3_muladds(plane->right, x, glms_vec3_muladds(plane->down, y, plane->origin));
}

Camera camera_from_view(const wisp_view *view);

// Makes the camera a point light. It culls as before, but quads turn toward its position, so that
// all six faces of a cube map see the same quad.
void camera_make_omnidirectional(Camera *camera);
// Returns the camera of a point light, which culls nothing.
Camera camera_at_point(vec3s eye, float pixels_per_unit);

static inline vec3s vec3_of(const float xyz[3]) {
    return (vec3s){{xyz[0], xyz[1], xyz[2]}};
}

// Returns true if some of an axis-aligned box is nearer to the point than `distance`.
static inline bool box_is_within(vec3s center, vec3s half_size, vec3s point, float distance) {
    const vec3s offset = glms_vec3_abs(glms_vec3_sub(point, center));
    const vec3s gap = glms_vec3_maxv(glms_vec3_sub(offset, half_size), glms_vec3_zero());
    return glms_vec3_norm2(gap) < distance * distance;
}

static inline float camera_depth(const Camera *camera, vec3s point) {
    const vec3s offset = glms_vec3_sub(point, camera->eye);
    return camera->is_omnidirectional ? glms_vec3_norm(offset)
                                      : glms_vec3_dot(offset, camera->forward);
}

// Returns the depth in front of the eye at which a point has this z in normalized device
// coordinates.
float camera_depth_at(const Camera *camera, float z);

// Returns true if the sphere may be in view. A sphere with a NaN in it is not.
static inline bool camera_sees(const Camera *camera, vec3s center, float radius) {
    const Float4 *planes = camera->side_planes;
    const Float4 inside =
        float4_add(float4_combine(planes, center.x, center.y, center.z), planes[3]);
    return lanes_at_least(inside, float4_all(-radius)) == ALL_LANES;
}

// Returns a camera that sees whatever comes within `margin` of the view while it moves by `sweep`.
Camera camera_swept(const Camera *camera, vec3s sweep, float margin);

QuadAxes camera_orient_quad(const Camera *camera, wisp_orientation orientation,
                            const wisp_entity *entity);

// Returns the vector to the entity. An orthographic camera has no position to face, so its
// direction is used for every entity.
vec3s toward_entity(const Camera *camera, const wisp_entity *entity);

// Returns which of a sequence's rotations the camera sees. There must be at least two.
uint32_t camera_pick_view(const Camera *camera, const wisp_entity *entity, uint32_t rotations);

#endif
