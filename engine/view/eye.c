#include "engine/view/eye.h"

static const float NEAR_UNITS = 2, FAR_UNITS = 131072;
static const float STEEPEST_PITCH = 89;
static const float TURN_DEGREES_PER_SECOND = 120;
static const float SPEED_KEY_FACTOR = 3;
static const float WALL_DISTANCE = 6; // keeps the near plane out of a wall

// Turns the entity's frame (X forward, Y left, Z up) into the world's.
static mat4s rotation_of(const Eye *eye) {
    const mat4s yawed = glms_rotate_z(glms_mat4_identity(), glm_rad(eye->angles.y));
    return glms_rotate_x(glms_rotate_y(yawed, glm_rad(eye->angles.x)), glm_rad(eye->angles.z));
}

vec3s eye_forward(const Eye *eye) {
    return glms_vec3(rotation_of(eye).col[0]);
}

void eye_turn(Eye *eye, float pitch, float yaw) {
    if (eye->is_fixed || (pitch == 0 && yaw == 0))
        return;
    eye->angles.x = CLAMP(eye->angles.x + pitch, -STEEPEST_PITCH, STEEPEST_PITCH);
    eye->angles.y = remainderf(eye->angles.y + yaw, 360);
}

// Goes as far as it can, then along the wall with what is left.
static vec3s slide(const Map *map, vec3s position, vec3s step) {
    for (int walls = 0; walls < 3 && glms_vec3_norm(step) > 1e-3F; walls++) {
        const float length = glms_vec3_norm(step), probe = length + WALL_DISTANCE;
        const Trace trace = map_trace(map, HULL_POINT, position,
                                      glms_vec3_add(position, glms_vec3_scale_as(step, probe)));
        const float part = CLAMP((trace.fraction * probe - WALL_DISTANCE) / length, 0, 1);
        position = glms_vec3_add(position, glms_vec3_scale(step, part));
        step = glms_vec3_scale(step, 1 - part);
        step =
            glms_vec3_sub(step, glms_vec3_scale(trace.normal, glms_vec3_dot(step, trace.normal)));
    }
    return position;
}

static float axis_of(const Eye *eye, Action positive, Action negative) {
    return (float)((eye->held[positive] > 0) - (eye->held[negative] > 0));
}

void eye_fly(Eye *eye, const Map *map, float speed, float seconds) {
    if (eye->is_fixed)
        return;
    const float turn = TURN_DEGREES_PER_SECOND * seconds;
    eye_turn(eye, axis_of(eye, ACTION_LOOK_DOWN, ACTION_LOOK_UP) * turn,
             axis_of(eye, ACTION_TURN_LEFT, ACTION_TURN_RIGHT) * turn);
    const vec3s level = {{axis_of(eye, ACTION_FORWARD, ACTION_BACK),
                          axis_of(eye, ACTION_MOVE_LEFT, ACTION_MOVE_RIGHT), 0}};
    vec3s wish = glms_mat4_mulv3(rotation_of(eye), level, 0);
    wish.z += axis_of(eye, ACTION_MOVE_UP, ACTION_MOVE_DOWN);
    const float distance = speed * seconds * (eye->held[ACTION_SPEED] ? SPEED_KEY_FACTOR : 1);
    const vec3s step = glms_vec3_scale_as(wish, distance);
    eye->position = eye->is_stopped_by_walls ? slide(map, eye->position, step)
                                             : glms_vec3_add(eye->position, step);
}

void eye_fill_view(const Eye *eye, double fov, int32_t width, int32_t height, wisp_view *view) {
    const mat4s rotation = rotation_of(eye);
    mat4s to_eye = {.col = {glms_vec4_negate(rotation.col[1]), rotation.col[2],
                            glms_vec4_negate(rotation.col[0]), glms_vec4(eye->position, 1)}};
    glm_inv_tr(to_eye.raw);
    const float fov_up = 2 * atanf(tanf(glm_rad((float)fov) / 2) * 3 / 4);
    const mat4s projection =
        glms_perspective(fov_up, (float)width / (float)height, NEAR_UNITS, FAR_UNITS);
    memcpy(view->view, to_eye.raw, sizeof view->view);
    memcpy(view->projection, projection.raw, sizeof view->projection);
    memcpy(view->viewport, (int32_t[]){0, 0, width, height}, sizeof view->viewport);
}

mat4s view_projection_of(const wisp_view *view) {
    mat4s to_eye, projection;
    memcpy(to_eye.raw, view->view, sizeof to_eye.raw);
    memcpy(projection.raw, view->projection, sizeof projection.raw);
    return glms_mat4_mul(projection, to_eye);
}
