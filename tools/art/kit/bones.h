// Posing a model. A bone is a rigid transform from its own space to the model's. Angles are in
// degrees.
#ifndef TOOLS_ART_KIT_BONES_H
#define TOOLS_ART_KIT_BONES_H

#include "tools/art/kit/math.h"

// Returns a child bone whose origin is `at` in its parent's space. A positive pitch tips Z forward.
mat4s bone_on(mat4s parent, vec3s at, float pitch, float yaw, float roll);
// Returns a bone at `from` whose Z points at `to`, and whose X is as near to `front` as that
// allows.
mat4s bone_between(vec3s from, vec3s to, vec3s front);

// Transforms a point from the bone's space to the model's.
static inline vec3s bone_point(mat4s bone, vec3s at) {
    return glms_mat4_mulv3(bone, at, 1);
}

// Two-bone inverse kinematics: returns the knee or elbow between two bones that are each `length`
// long. The joint bends toward `direction`.
vec3s joint_between(vec3s from, vec3s to, float length, vec3s direction);

#endif
