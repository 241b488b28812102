#include "tools/art/kit/bones.h"

mat4s bone_on(mat4s parent, vec3s at, float pitch, float yaw, float roll) {
    const mat4s turned = glms_rotate_z(glms_translate(parent, at), glm_rad(yaw));
    return glms_rotate_x(glms_rotate_y(turned, glm_rad(pitch)), glm_rad(roll));
}

// Returns the component of `direction` that is perpendicular to `axis`, as a unit vector.
static vec3s perpendicular_to(vec3s axis, vec3s direction) {
    return glms_vec3_normalize(add_scaled(direction, axis, -glms_vec3_dot(direction, axis)));
}

mat4s bone_between(vec3s from, vec3s to, vec3s front) {
    const vec3s z = glms_vec3_normalize(glms_vec3_sub(to, from)), x = perpendicular_to(z, front);
    return (mat4s){.col = {glms_vec4(x, 0), glms_vec4(glms_vec3_cross(z, x), 0), glms_vec4(z, 0),
                           glms_vec4(from, 1)}};
}

vec3s joint_between(vec3s from, vec3s to, float length, vec3s direction) {
    const float half = glms_vec3_distance(from, to) / 2;
    return add_scaled(mix(from, to, 0.5F),
                      perpendicular_to(glms_vec3_normalize(glms_vec3_sub(to, from)), direction),
                      sqrtf(fmaxf(length * length - half * half, 0)));
}
