#include "engine/level/player/camera.h"

#include "engine/maps/painted/painted.h"

static const float NEAR_UNITS = 2, FAR_UNITS = 131072;
static const float STEEPEST_PITCH = 89;
static const float SIDE_ON_PIXELS = 270; // about this much of a painted level's height shows
static const float SIDE_ON_LIFT = 32;    // the view's centre is this far above the runner's feet

mat4s rotation_of(vec3s angles) {
    const mat4s yawed = glms_rotate_z(glms_mat4_identity(), glm_rad(angles.y));
    return glms_rotate_x(glms_rotate_y(yawed, glm_rad(angles.x)), glm_rad(angles.z));
}

vec3s camera_forward(const PlayerCamera *camera) {
    return glms_vec3(rotation_of(camera->angles).col[0]);
}

bool camera_has_line_of_sight(const PlayerCamera *camera, const Map *map, vec3s point) {
    return map_trace(map, HULL_POINT, camera->position,
                     glms_vec3_lerp(camera->position, point, 0.9F))
               .fraction == 1;
}

void camera_turn(PlayerCamera *camera, float pitch, float yaw) {
    if (camera->is_fixed || (pitch == 0 && yaw == 0))
        return;
    camera->angles.x = CLAMP(camera->angles.x + pitch, -STEEPEST_PITCH, STEEPEST_PITCH);
    camera->angles.y = remainderf(camera->angles.y + yaw, 360);
}

static void set_matrices(wisp_view *view, vec3s position, mat4s rotation, mat4s projection) {
    mat4s to_camera = {.col = {glms_vec4_negate(rotation.col[1]), rotation.col[2],
                               glms_vec4_negate(rotation.col[0]), glms_vec4(position, 1)}};
    glm_inv_tr(to_camera.raw);
    memcpy(view->view, to_camera.raw, sizeof view->view);
    memcpy(view->projection, projection.raw, sizeof view->projection);
}

// Returns the centre of the view along one axis, in the level's pixels. The view's edge is snapped
// to a window pixel, so that the art does not shimmer as it scrolls.
static float frame_axis(float wanted, float shown, float level, float zoom, bool stays_inside) {
    float edge = wanted - shown / 2;
    if (stays_inside)
        edge = shown < level ? CLAMP(edge, 0, level - shown) : (level - shown) / 2;
    return roundf(edge * zoom) / zoom + shown / 2;
}

// The zoom is a whole number, so that all of the level's pixels are the same size in the window.
static void fill_side_on(const PlayerCamera *camera, const CollisionMask *level, wisp_view *view) {
    static const mat4s along_y = {{{0, 1, 0, 0}, {-1, 0, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
    const float zoom = fmaxf(roundf((float)view->viewport[3] / SIDE_ON_PIXELS), 1);
    const float width = (float)view->viewport[2] / zoom, height = (float)view->viewport[3] / zoom;
    const bool follows = !camera->is_fixed;
    const float z = camera->position.z + (follows ? SIDE_ON_LIFT - camera->lag : 0);
    const vec3s middle = {
        {frame_axis(camera->position.x, width, (float)level->width, zoom, follows), PAINTED_EYE_Y,
         frame_axis(z, height, (float)level->height, zoom, follows)}};
    set_matrices(
        view, middle, along_y,
        glms_ortho(-width / 2, width / 2, -height / 2, height / 2, NEAR_UNITS, 2 * PAINTED_BACK_Y));
}

void camera_fill_view(const PlayerCamera *camera, const Map *map, double fov, wisp_view *view) {
    if (painted_solid(map)) {
        fill_side_on(camera, painted_solid(map), view);
        return;
    }
    const float fov_up = 2 * atanf(tanf(glm_rad((float)fov) / 2) * 3 / 4);
    const float aspect = (float)view->viewport[2] / (float)view->viewport[3];
    set_matrices(view, glms_vec3_sub(camera->position, (vec3s){{0, 0, camera->lag}}),
                 rotation_of(camera->angles),
                 glms_perspective(fov_up, aspect, NEAR_UNITS, FAR_UNITS));
}

mat4s view_projection_of(const wisp_view *view) {
    mat4s to_camera, projection;
    memcpy(to_camera.raw, view->view, sizeof to_camera.raw);
    memcpy(projection.raw, view->projection, sizeof projection.raw);
    return glms_mat4_mul(projection, to_camera);
}

bool view_project(const wisp_view *view, vec3s point, vec2s *pixel) {
    const vec4s clip = glms_mat4_mulv(view_projection_of(view), glms_vec4(point, 1));
    if (!(clip.w > 0 && clip.z > -clip.w))
        return false;
    *pixel = (vec2s){{(1 + clip.x / clip.w) / 2 * (float)view->viewport[2],
                      (1 - clip.y / clip.w) / 2 * (float)view->viewport[3]}};
    return true;
}
