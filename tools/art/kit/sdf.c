#include "tools/art/kit/sdf.h"

#include "tools/art/kit/checked.h"

void sdf_begin_union(SdfModel *model, SdfMaterial *material, float blend_radius) {
    model->style = (SdfStyle){model->style.bone, material, blend_radius, false};
}

void sdf_begin_subtraction(SdfModel *model, SdfMaterial *material, float blend_radius) {
    model->style = (SdfStyle){model->style.bone, material, blend_radius, true};
}

static void add_primitive(SdfModel *model, SdfShape shape, vec3s from, vec3s to, float bound,
                          vec3s radii) {
    exit_unless(model->count < MAX_PRIMITIVES, "a model has too many primitives");
    model->primitives[model->count++] = (SdfPrimitive){model->style, shape, from, to, bound, radii};
}

void sdf_capsule(SdfModel *model, vec3s from, vec3s to, float from_radius, float to_radius) {
    add_primitive(model, SDF_CAPSULE, from, to, fmaxf(from_radius, to_radius),
                  V3(from_radius, to_radius, 0));
}

void sdf_curve(SdfModel *model, vec3s from, vec3s control, vec3s to, float from_radius,
               float to_radius) {
    enum { PIECES = 4 };
    const float blend_radius = model->style.blend_radius;
    vec3s start = from;
    for (int i = 1; i <= PIECES; i++) {
        const float fraction = (float)i / PIECES;
        const vec3s end = mix(mix(from, control, fraction), mix(control, to, fraction), fraction);
        sdf_capsule(model, start, end, glm_lerp(from_radius, to_radius, fraction - 1.0F / PIECES),
                    glm_lerp(from_radius, to_radius, fraction));
        model->style.blend_radius = 0; // blending would make each joint swell
        start = end;
    }
    model->style.blend_radius = blend_radius;
}

void sdf_ellipsoid(SdfModel *model, vec3s center, vec3s radii) {
    add_primitive(model, SDF_ELLIPSOID, center, center, glms_vec3_max(radii), radii);
}

void sdf_sphere(SdfModel *model, vec3s center, float radius) {
    sdf_ellipsoid(model, center, V3(radius, radius, radius));
}

void sdf_torus(SdfModel *model, vec3s center, float radius, float thickness, float height) {
    add_primitive(model, SDF_TORUS, center, center, radius + thickness + height / 2,
                  V3(radius, thickness, height / 2));
}

float sdf_primitive_distance(const SdfPrimitive *primitive, vec3s at) {
    const vec3s offset = glms_vec3_sub(at, primitive->from), radii = primitive->radii;
    if (primitive->shape == SDF_CAPSULE) {
        const vec3s run = glms_vec3_sub(primitive->to, primitive->from);
        const float fraction = glm_clamp_zo(glms_vec3_dot(offset, run) / glms_vec3_norm2(run));
        return glms_vec3_norm(add_scaled(offset, run, -fraction)) -
               glm_lerp(radii.x, radii.y, fraction);
    }
    if (primitive->shape == SDF_TORUS)
        return glms_vec2_norm(V2(glms_vec2_norm(V2(offset.x, offset.y)) - radii.x,
                                 glm_max(fabsf(offset.z) - radii.z, 0))) -
               radii.y;
    // An ellipsoid's distance has no closed form. The estimate is the value of its implicit
    // function divided by the length of that function's gradient.
    const vec3s scaled = glms_vec3_div(offset, radii);
    const float level = glms_vec3_norm(scaled);
    return level * (level - 1) / (glms_vec3_norm(glms_vec3_div(scaled, radii)) + GLM_FLT_EPSILON);
}
