#include "tools/art/game/ghoul_body.h"

#include "tools/art/kit/bones.h"
#include "tools/art/kit/materials.h"
#include "tools/art/kit/noise.h"

static SdfSurface skin_material(vec3s at) {
    static const uint32_t tones[] = {0x5e5a58, 0x858a74, 0xa9b094, 0xc6c6a8};
    const float sores = smoothstep(0.3F, 0.7F, noise(add_scaled(V3(3, 8, 1), at, 0.22F), 2));
    return (SdfSurface){.color = mix(GRADIENT(tones, 0.62F + 0.5F * noise(times(at, 0.3F), 2)),
                                     hex(0x84484a), 0.7F * sores),
                        .gloss = 0.22F,
                        .bumpiness = 0.13F};
}

// The skin darkens toward the end of a forearm or shin.
static SdfSurface stained_skin_material(vec3s at) {
    SdfSurface surface = skin_material(at);
    surface.color = mix(surface.color, hex(0x5c4446), 0.8F * smoothstep(3, 15, at.z));
    return surface;
}

static SdfSurface gums_material(vec3s at) {
    return (SdfSurface){.color = mix(hex(0x400a10), hex(0x8c2026), 0.5F + noise(at, 1)),
                        .gloss = 0.5F};
}

static SdfSurface horn_material(vec3s at) {
    return (SdfSurface){.color = mix(hex(0x3a2c28), hex(0xd8c49c), (glms_vec3_norm(at) - 5) / 7),
                        .gloss = 0.4F,
                        .bumpiness = 0.2F};
}

static SdfSurface rags_material(vec3s at) {
    const float weave = noise(V3(at.x, at.y, at.z * 0.25F), 2);
    return (SdfSurface){.color = mix(hex(0x48141a), hex(0x98302c), 0.55F + weave),
                        .bumpiness = 0.2F};
}

static SdfSurface eye_material(vec3s at) {
    const float from_pupil = hypotf(fabsf(at.y) - 2.1F, at.z - 0.7F);
    return (SdfSurface){.emission = mix(hex(0xfff8a0), hex(0xff5a08), from_pupil / 1.1F)};
}

static void model_face(SdfModel *model, float side, SdfMaterial *eye) {
    sdf_begin_union(model, skin_material, 0.8F);
    sdf_capsule(model, V3(2.4F, side * 3.7F, -1.2F), V3(4.2F, side * 2.5F, -1.5F), 1,
                0.7F); // cheek
    sdf_capsule(model, V3(-0.8F, side * 3.8F, 0.2F), V3(-3.6F, side * 8.4F, 2.2F), 1.3F,
                0.2F); // ear
    sdf_begin_subtraction(model, hollow_material, 0.5F);
    sdf_ellipsoid(model, V3(4.7F, side * 2.1F, 0.7F), V3(1.9F, 1.65F, 1.4F));
    sdf_ellipsoid(model, V3(6, side * 0.45F, -1.1F), V3(1.2F, 0.45F, 0.8F));
    sdf_begin_union(model, eye, 0);
    sdf_sphere(model, V3(3.7F, side * 2.1F, 0.7F), 1.1F);
    sdf_begin_union(model, skin_material, 0.4F);
    sdf_capsule(model, V3(5, side * 0.6F, 1.5F), V3(3.5F, side * 3.7F, 3), 0.75F, 0.85F); // brow
    sdf_begin_union(model, horn_material, 0.4F);
    sdf_curve(model, V3(0.5F, side * 2.9F, 4.2F), V3(-2.5F, side * 8, 6.5F),
              V3(1.5F, side * 5.8F, 11), 1.5F, 0.2F);
    sdf_begin_union(model, bone_material, 0);
    sdf_capsule(model, V3(5.6F, side * 0.65F, -3), V3(5.8F, side * 0.65F, -4.3F), 0.45F, 0.15F);
    sdf_capsule(model, V3(5, side * 1.9F, -3), V3(5.3F, side * 2, -5.6F), 0.6F, 0.15F);
    sdf_capsule(model, V3(3.6F, side * 2.5F, -3), V3(3.7F, side * 2.6F, -4.4F), 0.45F, 0.15F);
}

static void model_head(SdfModel *model, mat4s head, const GhoulPose *pose) {
    model->style.bone = head;
    sdf_begin_union(model, skin_material, 1.2F);
    sdf_ellipsoid(model, V3(0, 0, 1.6F), V3(5.2F, 4.3F, 4.3F));
    sdf_ellipsoid(model, V3(3.2F, 0, -1.7F), V3(3, 2.8F, 1.6F));
    sdf_begin_union(model, gums_material, 0);
    sdf_ellipsoid(model, V3(1.6F, 0, -3.8F), V3(2.8F, 2.3F, 2.4F));
    for (int side = -1; side <= 1; side += 2)
        model_face(model, (float)side, pose->dying < 1 ? eye_material : hollow_material);
    model->style.bone = bone_on(head, V3(-0.5F, 0, -2.8F), pose->jaw_angle, 0, 0);
    for (int i = 0; i < 2; i++) {
        const float side = i ? 1 : -1;
        sdf_begin_union(model, skin_material, 0.4F);
        sdf_capsule(model, V3(0, side * 3, -0.6F), V3(5.4F, side * 1.1F, -2), 1.1F, 0.9F);
        sdf_begin_union(model, bone_material, 0);
        sdf_capsule(model, V3(5.7F, side * 1.1F, -1.5F), V3(6.1F, side * 1.2F, 0.3F), 0.45F, 0.15F);
        sdf_capsule(model, V3(4, side * 1.9F, -1.2F), V3(4.2F, side * 2, 0.2F), 0.45F, 0.15F);
    }
}

static void model_chest(SdfModel *model) {
    sdf_begin_union(model, skin_material, 2);
    sdf_ellipsoid(model, V3(0, 0, 5), V3(5, 6.2F, 7));
    sdf_ellipsoid(model, V3(-2.4F, 0, 9), V3(4.2F, 6, 4.5F)); // the hump
    sdf_capsule(model, V3(-0.5F, 0, 10), V3(2.5F, 0, 15), 3, 2.2F);
    for (int i = 0; i < 2; i++) {
        const float side = i ? 1 : -1;
        sdf_begin_union(model, skin_material, 0.5F);
        for (int rib = 0; rib < 4; rib++) {
            const float z = 0.8F + 2.1F * (float)rib, girth = rib == 0 ? 0.88F : 1;
            sdf_curve(model, V3(-2, side * 5.6F * girth, z + 1.6F),
                      V3(4.2F * girth, side * 7.8F * girth, z - 1.6F),
                      V3(5 * girth, side * (1.9F - 0.4F * (float)rib), z + 0.4F), 0.7F, 0.7F);
        }
        sdf_capsule(model, V3(4, side, 9.4F), V3(1, side * 8, 11), 0.8F, 0.8F); // collarbone
        sdf_begin_union(model, skin_material, 1);
        sdf_ellipsoid(model, V3(-4.4F, side * 4, 7.5F), V3(1.8F, 2.8F, 3.8F)); // shoulder blade
        sdf_capsule(model, V3(-1, side * 2, 12), V3(0, side * 8.5F, 9.6F), 2, 2.4F);
    }
    sdf_begin_union(model, bone_material, 0.5F);
    for (int i = 0; i < 5; i++) {
        const vec3s out = V3(-cosf(0.3F * (float)i - 0.3F), 0, sinf(0.3F * (float)i - 0.3F));
        const vec3s root = V3(-5.2F - sin_turns((float)i / 8), 0, 0.5F + 2.9F * (float)i);
        sdf_capsule(model, root, add_scaled(root, out, 2.5F + 0.7F * (float)i), 1.1F, 0.15F);
    }
}

static void model_hand(SdfModel *model, float side) {
    sdf_begin_union(model, stained_skin_material, 1);
    sdf_ellipsoid(model, V3(0, 0, 16.3F), V3(1.2F, 2.2F, 2.5F));
    for (int i = 0; i < 4; i++) {
        const bool is_thumb = i == 3;
        const float spread = is_thumb ? -1.9F * side : (float)i - 1, drop = is_thumb ? 2.6F : 0;
        const vec3s knuckle = V3(-0.3F, spread * 2.3F, 20.4F - drop);
        sdf_begin_union(model, stained_skin_material, 0.3F);
        sdf_capsule(model, V3(0, spread * 1.1F, 17.4F - drop), knuckle, 0.8F, 0.7F);
        sdf_begin_union(model, bone_material, 0);
        sdf_curve(model, knuckle, V3(-0.2F, spread * 2.8F, 23.4F - drop),
                  V3(2.8F, spread * 2.6F, 25.4F - 1.5F * drop), 0.65F, 0.14F);
    }
}

static void model_arm(SdfModel *model, vec3s shoulder, vec3s wrist, float side) {
    const vec3s direction = V3(-1, side * 0.9F, -0.1F),
                elbow = joint_between(shoulder, wrist, 14, direction);
    model->style.bone = bone_between(shoulder, elbow, glms_vec3_negate(direction));
    sdf_begin_union(model, skin_material, 0.9F);
    sdf_ellipsoid(model, V3(0, 0, 1.2F), V3(3, 3, 4));
    sdf_capsule(model, V3(0, 0, 0), V3(0, 0, 14), 1.9F, 1.4F);
    sdf_ellipsoid(model, V3(0.6F, 0, 7.5F), V3(2.3F, 1.9F, 4));
    model->style.bone = bone_between(elbow, wrist, V3(-0.8F, -side * 0.5F, -0.6F));
    sdf_capsule(model, V3(0, 0, -0.8F), V3(0, 0, 14), 1.6F, 1.1F);
    sdf_begin_union(model, stained_skin_material, 0.9F);
    sdf_ellipsoid(model, V3(0, 0, 4.6F), V3(2.2F, 2.2F, 4.6F));
    model_hand(model, side);
    sdf_begin_union(model, bone_material, 0.4F);
    sdf_capsule(model, V3(0, 0, -1), V3(0, 0, -5), 1, 0.15F);
    sdf_begin_union(model, iron_material, 0);
    sdf_torus(model, V3(0, 0, 11.6F), 1.7F, 0.6F, 1.8F);
}

// The ghoul walks on its toes, like a dog.
static void model_leg(SdfModel *model, vec3s hip, vec3s toes, float side) {
    const vec3s heel = glms_vec3_add(toes, V3(-3.6F, 0, glm_clamp((hip.z - toes.z) / 3, 2, 7.5F)));
    const vec3s direction = V3(1, side * 0.4F, 0.1F),
                knee = joint_between(hip, heel, 12.5F, direction);
    model->style.bone = bone_between(hip, knee, direction);
    sdf_begin_union(model, skin_material, 1);
    sdf_capsule(model, V3(0, 0, 0), V3(0, 0, 12.5F), 2.6F, 1.9F);
    sdf_ellipsoid(model, V3(0.4F, 0, 5.4F), V3(3.3F, 2.9F, 5.6F));
    model->style.bone = bone_between(knee, heel, direction);
    sdf_begin_union(model, stained_skin_material, 0.8F);
    sdf_capsule(model, V3(0.4F, 0, 0), V3(0, 0, 13), 1.9F, 1.1F);
    sdf_ellipsoid(model, V3(-0.9F, 0, 4.6F), V3(2.1F, 1.9F, 3.8F));
    model->style.bone = bone_on(glms_mat4_identity(), add_scaled(toes, V3(0, 0, 1), -12), 0, 0, 0);
    const vec3s ball = V3(0, 0, 13.3F); // where the stain is darkest
    sdf_capsule(model, glms_vec3_add(glms_vec3_sub(heel, toes), V3(0, 0, 12)), ball, 1.3F, 1.5F);
    for (int i = -1; i <= 1; i++) {
        const vec3s tip = V3(3, (float)i * 2.1F, 13);
        sdf_begin_union(model, stained_skin_material, 0.5F);
        sdf_capsule(model, ball, tip, 1, 0.85F);
        sdf_begin_union(model, bone_material, 0);
        sdf_capsule(model, tip, V3(5.8F, (float)i * 2.9F, 12.3F), 0.7F, 0.15F);
    }
}

static void model_loincloth(SdfModel *model, const GhoulPose *pose) {
    model->style.bone = bone_on(glms_mat4_identity(), pose->hips, pose->back.x / 3, 0, 0);
    sdf_begin_union(model, rags_material, 0);
    sdf_ellipsoid(model, V3(-0.2F, 0, 0), V3(4.4F, 5.7F, 3.8F));
    sdf_begin_union(model, rags_material, 1);
    for (int i = 0; i < 10; i++) {
        const float front = i < 5 ? 1 : -1, y = (float)(i % 5 - 2);
        const float swing = 0.12F * (pose->toes[0].x - pose->toes[1].x) * -y / 2;
        const float length = fminf(11 + 4 * random_unit(i, 3) - 2 * fabsf(y), pose->hips.z);
        sdf_capsule(model, V3(front * (3.5F - 0.3F * y * y), y * 1.6F, 0),
                    V3(front * 4.6F + swing + (float)(i % 2), y * 1.4F, -length), 1.2F, 0.4F);
    }
    sdf_begin_union(model, leather_material, 0);
    sdf_torus(model, V3(0, 0, 2.2F), 4.2F, 0.8F, 0.6F);
    sdf_begin_union(model, gold_material, 0);
    sdf_ellipsoid(model, V3(4.9F, 0, 2), V3(0.7F, 1.3F, 1.3F));
}

static SdfSurface blood_material(vec3s at) {
    return (SdfSurface){.color =
                            mix(hex(0x480408), hex(0x800c10), 0.5F + noise(times(at, 0.2F), 1))};
}

static void model_blood(SdfModel *model, float spread) {
    model->style.bone = glms_mat4_identity();
    sdf_begin_union(model, blood_material, 0);
    for (int i = 0; spread > 0 && i < 6; i++) {
        const float radius = spread * (7 + 5 * random_unit(i, 8));
        sdf_ellipsoid(model,
                      V3(6 + 10 * sin_turns((float)i / 6), 10 * sin_turns((float)i / 6 + 0.25F), 0),
                      V3(radius, radius, 0.8F));
    }
}

void model_ghoul(SdfModel *model, const GhoulPose *pose) {
    const mat4s world = glms_mat4_identity();
    const mat4s waist = bone_on(world, pose->hips, pose->back.x, pose->back.y / 2, pose->back.z);
    const mat4s chest = bone_on(waist, V3(0, 0, 10), 18, pose->back.y / 2, 0);
    model->count = 0;
    model->style.bone = waist;
    sdf_begin_union(model, skin_material, 1.5F);
    sdf_ellipsoid(model, V3(0, 0, 0.5F), V3(3.6F, 4.8F, 3.4F));
    sdf_capsule(model, V3(0, 0, 2), V3(-0.8F, 0, 10), 2.9F, 3.3F);
    model->style.bone = chest;
    model_chest(model);
    for (int i = 0; i < 2; i++) {
        const float side = i ? 1 : -1;
        model_arm(model, bone_point(chest, V3(0, side * 9, 9.4F)), pose->wrists[i], side);
        model_leg(model, add_scaled(pose->hips, V3(0, side * 3.6F, -1), 1), pose->toes[i], side);
    }
    model_loincloth(model, pose);
    model_blood(model, smoothstep(0.6F, 1, pose->dying));
    model_head(
        model,
        bone_on(world, bone_point(chest, V3(3, 0, 16)), pose->head.x, pose->head.y, pose->head.z),
        pose);
}
