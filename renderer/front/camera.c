#include "renderer/front/camera.h"

#include "common/array.h"
#include "renderer/front/standard_view.h"

#include <string.h>

enum { PITCH, YAW, ROLL };

static const vec3s WORLD_UP = {{0, 0, 1}};

// Returns the unit vector along (x, y, 0), or the fallback if that is too short to have a
// direction.
static vec3s horizontal_unit(float x, float y, vec3s fallback) {
    const float length = sqrtf(x * x + y * y);
    return length > 1e-4F ? (vec3s){{x / length, y / length, 0}} : fallback;
}

Camera camera_from_view(const wisp_view *view) {
    mat4s to_eye, projection;
    const wisp_view standard = standard_view(view);
    memcpy(&to_eye, standard.view, sizeof to_eye);
    memcpy(&projection, standard.projection, sizeof projection);
    const mat4s to_world = glms_mat4_inv(to_eye);
    Camera camera = {
        .eye = glms_vec3(to_world.col[3]),
        .forward = glms_vec3_negate(glms_vec3_normalize(glms_vec3(to_world.col[2]))),
        .right = glms_vec3_normalize(glms_vec3(to_world.col[0])),
        .up = glms_vec3_normalize(glms_vec3(to_world.col[1])),
        .view_projection = glms_mat4_mul(projection, to_eye),
        .pixels_per_unit = fabsf(projection.m11) * (float)view->viewport[3] / 2,
        .is_orthographic = projection.m23 == 0,
    };
    camera.horizontal_right =
        horizontal_unit(camera.right.x, camera.right.y,
                        horizontal_unit(camera.forward.y, -camera.forward.x, camera.right));
    vec4 planes[6];
    glm_frustum_planes(camera.view_projection.raw, planes);
    for (int i = 0; i < 4; i++)
        camera.side_planes[i] = FLOAT4(planes[0][i], planes[1][i], planes[2][i], planes[3][i]);
    camera.anisotropy =
        fmaxf(1, camera.pixels_per_unit / (fabsf(projection.m00) * (float)view->viewport[2] / 2));
    return camera;
}

void camera_make_omnidirectional(Camera *camera) {
    camera->is_omnidirectional = true;
    camera->anisotropy = INFINITY;
    camera->horizontal_right = (vec3s){{0, -1, 0}}; // used for a sprite directly above or below
}

Camera camera_at_point(vec3s eye, float pixels_per_unit) {
    Camera camera = {.eye = eye, .pixels_per_unit = pixels_per_unit};
    camera_make_omnidirectional(&camera);
    return camera;
}

Camera camera_swept(const Camera *camera, vec3s sweep, float margin) {
    Camera swept = *camera;
    const Float4 *planes = camera->side_planes;
    const Float4 reach = float4_max(float4_combine(planes, sweep.x, sweep.y, sweep.z), 0);
    swept.side_planes[3] = float4_add(planes[3], float4_add(reach, float4_all(margin)));
    return swept;
}

float camera_depth_at(const Camera *camera, float z) {
    const vec4s eye = glms_mat4_mulv(camera->view_projection, glms_vec4(camera->eye, 1));
    const vec4s step = glms_mat4_mulv(camera->view_projection, glms_vec4(camera->forward, 0));
    return (z * eye.w - eye.z) / (step.z - z * step.w);
}

static QuadAxes rolled(QuadAxes axes, float radians) {
    const float sine = sinf(radians), cosine = cosf(radians);
    return (QuadAxes){
        glms_vec3_add(glms_vec3_scale(axes.right, cosine), glms_vec3_scale(axes.up, sine)),
        glms_vec3_sub(glms_vec3_scale(axes.up, cosine), glms_vec3_scale(axes.right, sine))};
}

// Returns the right and up of an eye that has the entity's angles.
static QuadAxes entity_axes(const wisp_entity *entity) {
    const float pitch = glm_rad(entity->angles[PITCH]), yaw = glm_rad(entity->angles[YAW]);
    const QuadAxes level = {{{sinf(yaw), -cosf(yaw), 0}},
                            {{sinf(pitch) * cosf(yaw), sinf(pitch) * sinf(yaw), cosf(pitch)}}};
    return rolled(level, -glm_rad(entity->angles[ROLL]));
}

vec3s toward_entity(const Camera *camera, const wisp_entity *entity) {
    return camera->is_orthographic ? camera->forward
                                   : glms_vec3_sub(vec3_of(entity->origin), camera->eye);
}

static vec3s right_across(const Camera *camera, vec3s ray) {
    return horizontal_unit(ray.y, -ray.x, camera->horizontal_right);
}

// Returns the camera's right and up. A point light has those of an eye that looks at the entity.
static QuadAxes view_axes(const Camera *camera, const wisp_entity *entity) {
    if (!camera->is_omnidirectional)
        return (QuadAxes){camera->right, camera->up};
    const vec3s ray = toward_entity(camera, entity), right = right_across(camera, ray);
    return (QuadAxes){right, glms_vec3_cross(right, glms_vec3_normalize(ray))};
}

QuadAxes camera_orient_quad(const Camera *camera, wisp_orientation orientation,
                            const wisp_entity *entity) {
    const QuadAxes parallel = view_axes(camera, entity);
    switch (orientation) {
    case WISP_ORIENT_PARALLEL_UPRIGHT:
        return (QuadAxes){camera->is_omnidirectional ? parallel.right : camera->horizontal_right,
                          WORLD_UP};
    case WISP_ORIENT_FACING_UPRIGHT:
        return (QuadAxes){right_across(camera, toward_entity(camera, entity)), WORLD_UP};
    case WISP_ORIENT_ORIENTED:
        return entity_axes(entity);
    case WISP_ORIENT_PARALLEL_ORIENTED:
        return rolled(parallel, glm_rad(entity->angles[ROLL]));
    case WISP_ORIENT_PARALLEL:
        break;
    }
    return parallel;
}

// approximate_atan2 returns the angle of (x, y) in turns, with at most this error. It evaluates a
// cubic for the first octant, and reflects the result into the others.
static const float MAX_ATAN2_ERROR = 3e-4F;
static float approximate_atan2(float x, float y) {
    const float across = fabsf(x), along = fabsf(y);
    const float slope = MIN(across, along) / MAX(across, along);
    const float eighth = slope * (0.125F + (1 - slope) * (0.03895F + 0.01055F * slope));
    const float quarter = 0.125F + copysignf(0.125F - eighth, along - across);
    return copysignf(0.25F - copysignf(0.25F - quarter, x), y);
}

// Most angles are far from the boundary between two rotations, so the exact atan2 is needed only
// when the approximation lands near one.
uint32_t camera_pick_view(const Camera *camera, const wisp_entity *entity, uint32_t rotations) {
    vec3s ray = toward_entity(camera, entity);
    if (ray.x == 0 && ray.y == 0) // from directly above, use the camera's heading
        ray = glms_vec3_cross(WORLD_UP, camera->horizontal_right);
    const float rough = approximate_atan2(-ray.x, -ray.y) - entity->angles[YAW] * (1 / 360.0F);
    if (fabsf(rough) < 4) {
        const float place = (rough + 4) * (float)rotations + 0.5F;
        const uint32_t whole = (uint32_t)place;
        if (fabsf(place - (float)whole - 0.5F) < 0.5F - MAX_ATAN2_ERROR * (float)rotations)
            return whole % rotations;
    }
    const double bearing = atan2(-(double)ray.y, -(double)ray.x);
    const double turns = (bearing * 180 / GLM_PI - entity->angles[YAW]) / 360;
    const double view = round((turns - floor(turns)) * rotations);
    return view < rotations ? (uint32_t)view : 0;
}
