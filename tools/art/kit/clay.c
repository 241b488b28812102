#include "tools/art/kit/clay.h"

#include "tools/art/kit/film.h"
#include "tools/art/kit/noise.h"

Finish as_bone(vec3s at) {
    return (Finish){.color = mix(hex(0xb8a478), hex(0xf4ecd4), 0.75F + noise(times(at, 0.5F), 2)),
                    .gloss = 0.3F,
                    .lumps = 0.06F};
}

Finish as_iron(vec3s at) {
    const float rust = ease(0.1F, 0.6F, noise(times(at, 0.6F), 2));
    return (Finish){.color = mix(hex(0x565a66), hex(0x6e4228), rust),
                    .gloss = 0.9F - 0.7F * rust,
                    .lumps = 0.12F};
}

Finish as_gold(vec3s at) {
    return (Finish){.color = mix(hex(0x96601c), hex(0xe0ac44), 0.7F + noise(times(at, 0.7F), 2)),
                    .gloss = 1,
                    .lumps = 0.07F};
}

// The grain runs along Z.
Finish as_wood(vec3s at) {
    const float grain = billows(V3(at.x * 1.1F, at.y * 1.1F, at.z * 0.1F), 2);
    return (Finish){
        .color = mix(hex(0x352012), hex(0x8c6038), 1.6F * grain), .gloss = 0.2F, .lumps = 0.15F};
}

Finish as_leather(vec3s at) {
    return (Finish){.color = mix(hex(0x3c2218), hex(0x74482c), 0.5F + noise(times(at, 0.5F), 3)),
                    .gloss = 0.25F,
                    .lumps = 0.15F};
}

Finish as_hollow(vec3s at) {
    (void)at;
    return (Finish){.color = hex(0x1c1012)};
}

void clay_use(Model *model, Material *material, float melt) {
    model->tool = (Tool){model->tool.bone, material, melt, false};
}

void clay_cut(Model *model, Material *material, float melt) {
    model->tool = (Tool){model->tool.bone, material, melt, true};
}

static void add(Model *model, Shape shape, vec3s from, vec3s to, float reach, vec3s radii) {
    insist(model->count < MOST_PARTS, "a model has too many parts");
    model->parts[model->count++] = (Part){model->tool, shape, from, to, reach, radii};
}

void clay_limb(Model *model, vec3s from, vec3s to, float from_radius, float to_radius) {
    add(model, SHAPE_LIMB, from, to, fmaxf(from_radius, to_radius), V3(from_radius, to_radius, 0));
}

void clay_curve(Model *model, vec3s from, vec3s pull, vec3s to, float from_radius,
                float to_radius) {
    enum { PIECES = 4 };
    const float melt = model->tool.melt;
    vec3s start = from;
    for (int i = 1; i <= PIECES; i++) {
        const float share = (float)i / PIECES;
        const vec3s end = mix(mix(from, pull, share), mix(pull, to, share), share);
        clay_limb(model, start, end, glm_lerp(from_radius, to_radius, share - 1.0F / PIECES),
                  glm_lerp(from_radius, to_radius, share));
        model->tool.melt = 0; // or each joint would swell
        start = end;
    }
    model->tool.melt = melt;
}

void clay_egg(Model *model, vec3s center, vec3s radii) {
    add(model, SHAPE_EGG, center, center, glms_vec3_max(radii), radii);
}

void clay_ball(Model *model, vec3s center, float radius) {
    clay_egg(model, center, V3(radius, radius, radius));
}

void clay_ring(Model *model, vec3s center, float radius, float thickness, float height) {
    add(model, SHAPE_RING, center, center, radius + thickness + height / 2,
        V3(radius, thickness, height / 2));
}

float part_distance(const Part *part, vec3s at) {
    const vec3s offset = glms_vec3_sub(at, part->from), radii = part->radii;
    if (part->shape == SHAPE_LIMB) {
        const vec3s run = glms_vec3_sub(part->to, part->from);
        const float share = glm_clamp_zo(glms_vec3_dot(offset, run) / glms_vec3_norm2(run));
        return glms_vec3_norm(along(offset, run, -share)) - glm_lerp(radii.x, radii.y, share);
    }
    if (part->shape == SHAPE_RING)
        return glms_vec2_norm(V2(glms_vec2_norm(V2(offset.x, offset.y)) - radii.x,
                                 glm_max(fabsf(offset.z) - radii.z, 0))) -
               radii.y;
    // An ellipsoid has no exact distance; this is its level over its slope.
    const vec3s scaled = glms_vec3_div(offset, radii);
    const float level = glms_vec3_norm(scaled);
    return level * (level - 1) / (glms_vec3_norm(glms_vec3_div(scaled, radii)) + GLM_FLT_EPSILON);
}

mat4s bone_on(mat4s parent, vec3s at, float pitch, float yaw, float roll) {
    const mat4s turned = glms_rotate_z(glms_translate(parent, at), glm_rad(yaw));
    return glms_rotate_x(glms_rotate_y(turned, glm_rad(pitch)), glm_rad(roll));
}

// The part of `way` that is square to `axis`, as a unit vector.
static vec3s square_to(vec3s axis, vec3s way) {
    return glms_vec3_normalize(along(way, axis, -glms_vec3_dot(way, axis)));
}

mat4s bone_between(vec3s from, vec3s to, vec3s front) {
    const vec3s z = glms_vec3_normalize(glms_vec3_sub(to, from)), x = square_to(z, front);
    return (mat4s){.col = {glms_vec4(x, 0), glms_vec4(glms_vec3_cross(z, x), 0), glms_vec4(z, 0),
                           glms_vec4(from, 1)}};
}

vec3s joint_between(vec3s from, vec3s to, float length, vec3s way) {
    const float half = glms_vec3_distance(from, to) / 2;
    return along(mix(from, to, 0.5F), square_to(glms_vec3_normalize(glms_vec3_sub(to, from)), way),
                 sqrtf(fmaxf(length * length - half * half, 0)));
}
