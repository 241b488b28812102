// The host's view, taken apart into what culling and turning quads need.
#ifndef RENDERER_FRONT_CAMERA_H
#define RENDERER_FRONT_CAMERA_H

#include "renderer/front/float4.h"

#include <cglm/struct.h>
#include <wisp/renderer.h>

typedef struct Camera {
    vec3s eye, forward, right, up;
    vec3s horizontal_right; // `right` in the horizontal plane
    // The x, y, z and w of the left, right, bottom and top planes, which face in. These four serve
    // any kind of depth range.
    Float4 side_planes[4];
    mat4s view_projection;
    float pixels_per_unit; // at a depth of 1, or at any depth if orthographic
    float anisotropy; // how many times fewer pixels a unit may be in another direction, 1 or more
    bool is_orthographic;
    bool is_omnidirectional; // a point light, which sees each sprite straight ahead
} Camera;

// Unit vectors along a quad's image.
typedef struct QuadAxes {
    vec3s right, up;
} QuadAxes;

// Where an image lies in the world: `right` and `down` are one of its pixels long.
typedef struct QuadPlane {
    vec3s origin, right, down;
} QuadPlane;

static inline vec3s plane_point(const QuadPlane *plane, float x, float y) {
    return glms_vec3_muladds(plane->right, x, glms_vec3_muladds(plane->down, y, plane->origin));
}

Camera camera_from_view(const wisp_view *view);

// Makes it a point light's. It still culls as it did, but no face of a cube turns quads its own
// way.
void camera_make_omnidirectional(Camera *camera);
// A point light that culls nothing.
Camera camera_at_point(vec3s eye, float pixels_per_unit);

static inline vec3s vec3_of(const float xyz[3]) {
    return (vec3s){{xyz[0], xyz[1], xyz[2]}};
}

static inline float camera_depth(const Camera *camera, vec3s point) {
    const vec3s offset = glms_vec3_sub(point, camera->eye);
    return camera->is_omnidirectional ? glms_vec3_norm(offset)
                                      : glms_vec3_dot(offset, camera->forward);
}

static inline Mask4 camera_test_planes(const Camera *camera, vec3s center, float radius) {
    const Float4 *side_planes = camera->side_planes;
    return side_planes[0] * center.x + side_planes[1] * center.y + side_planes[2] * center.z +
               side_planes[3] >=
           -radius;
}

// False for a sphere with a NaN in it.
static inline bool camera_sees(const Camera *camera, vec3s center, float radius) {
    return mask4_all(camera_test_planes(camera, center, radius));
}

// The same for all that a sphere passes through on its way.
static inline bool camera_sees_sweep(const Camera *camera, vec3s from, vec3s to, float radius) {
    return mask4_all(camera_test_planes(camera, from, radius) |
                     camera_test_planes(camera, to, radius));
}

static inline bool is_upright(wisp_orientation orientation) {
    return orientation == WISP_ORIENT_PARALLEL_UPRIGHT || orientation == WISP_ORIENT_FACING_UPRIGHT;
}

QuadAxes camera_orient_quad(const Camera *camera, wisp_orientation orientation,
                            const wisp_entity *entity);

// Which of a sequence's rotations, of which there are several, the camera sees.
uint32_t camera_pick_view(const Camera *camera, const wisp_entity *entity, uint32_t rotations);

#endif
