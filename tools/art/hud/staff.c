// The weapon, and the hand that holds it. The eye is on +X, and the orb is at the origin.
#include "tools/art/art.h"
#include "tools/art/kit/bones.h"
#include "tools/art/kit/clip.h"
#include "tools/art/kit/effects.h"
#include "tools/art/kit/materials.h"
#include "tools/art/kit/noise.h"
#include "tools/art/kit/raymarch.h"

enum { WIDTH = 216, HEIGHT = 170, IDLE_FRAMES = 12, FIRE_FRAMES = 7 };

static const float ZOOM = 3.1F, ORB_RADIUS = 4.9F;

static SdfSurface orb_material(vec3s at) {
    const float veins = expf(-6 * fabsf(noise(times(at, 0.3F), 2)));
    return (SdfSurface){
        .color = hex(0x102040), .emission = magic_color(0.22F + 0.3F * veins), .gloss = 1};
}

static SdfSurface hand_material(vec3s at) {
    return (SdfSurface){.color =
                            mix(hex(0xb47858), hex(0xdca47c), 0.6F + noise(times(at, 0.35F), 2)),
                        .gloss = 0.12F,
                        .bumpiness = 0.04F};
}

static SdfSurface sleeve_material(vec3s at) {
    return (SdfSurface){.color =
                            mix(hex(0x281c50), hex(0x4c3888), 0.5F + noise(times(at, 0.3F), 3)),
                        .bumpiness = 0.08F};
}

static vec3s around(float degrees, float radius, float z) {
    return V3(radius * cosf(glm_rad(degrees)), radius * sinf(glm_rad(degrees)), z);
}

static void model_staff(SdfModel *model) {
    sdf_begin_union(model, wood_material, 0.5F);
    sdf_capsule(model, V3(0, 0, -8), V3(0, 0, -62), 2, 3.3F);
    for (int i = 0; i < 3; i++) // roots that twist up it
        for (int k = 0; k < 2; k++) {
            const float angle = 120 * (float)i + 100 * (float)k, z = -12 - 7 * (float)k;
            sdf_curve(model, around(angle, 1.9F, z), around(angle + 50, 3.2F, z - 3.5F),
                      around(angle + 100, 1.9F, z - 7), 1.1F, 1.1F);
        }
    sdf_begin_union(model, orb_material, 0);
    sdf_sphere(model, V3(0, 0, 0), ORB_RADIUS);
    sdf_begin_union(model, gold_material, 0.5F);
    sdf_ellipsoid(model, V3(0, 0, -7.8F), V3(3.7F, 3.7F, 2.4F));
    for (int i = 0; i < 4; i++) {
        const float angle = 62 + 78 * (float)i;
        const vec3s knee = around(angle, 8.2F, -1.5F);
        sdf_curve(model, around(angle, 2.4F, -8), around(angle, 7, -7), knee, 1.4F, 1.05F);
        sdf_curve(model, knee, around(angle, 9, 5), around(angle, 3.4F, 10), 1.05F, 0.2F);
        sdf_capsule(model, knee, around(angle, 11.4F, -2.6F), 0.9F, 0.15F);
    }
    sdf_begin_union(model, gold_material, 0);
    sdf_torus(model, V3(0, 0, -10.6F), 2.8F, 0.75F, 0);
    sdf_torus(model, V3(0, 0, -12.2F), 2.6F, 0.55F, 0);
    sdf_torus(model, V3(0, 0, -22.5F), 2.9F, 0.6F, 0.8F);
    sdf_begin_union(model, leather_material, 0);
    for (int i = 0; i < 18; i++)
        sdf_torus(model, V3(0, 0, -24.4F - 1.5F * (float)i), 2.4F + 0.03F * (float)i, 0.8F, 0.3F);
    sdf_begin_union(model, orb_material, 0);
    sdf_sphere(model, V3(3.3F, 0, -7.6F), 1.2F);
}

// The fingers come round from behind the staff, and the thumb crosses in front.
static void model_hand(SdfModel *model) {
    for (int i = 0; i < 4; i++) {
        const float z = -29.2F - 3.15F * (float)i, girth = 1.75F - 0.07F * (float)i;
        const vec3s knuckle = around(-100, 5.3F, z + 0.3F), joint = around(-42, 5.2F, z);
        sdf_begin_union(model, hand_material, 0.15F);
        sdf_capsule(model, around(-170, 5, z), knuckle, girth, girth);
        sdf_capsule(model, knuckle, joint, girth, girth * 0.95F);
        sdf_capsule(model, joint, around(2 - 4 * (float)i, 4.7F, z - 0.5F), girth * 0.92F, 1.35F);
    }
    sdf_begin_union(model, hand_material, 1.2F);
    sdf_ellipsoid(model, V3(-0.5F, 5.6F, -34), V3(5, 3.8F, 7));
    sdf_ellipsoid(model, V3(3.6F, 5.6F, -33.5F), V3(3, 3.2F, 4.6F));
    sdf_begin_union(model, hand_material, 0.5F);
    sdf_capsule(model, V3(4, 5.4F, -31.5F), V3(5, 3.2F, -27.2F), 2.4F, 1.95F);
    sdf_capsule(model, V3(5, 3.2F, -27.2F), V3(5.2F, -0.8F, -26), 1.9F, 1.5F);
    const mat4s staff = model->style.bone;
    model->style.bone =
        glms_mat4_mul(staff, bone_between(V3(1.5F, 6.5F, -37), V3(7, 9, -54), V3(1, 0, 0)));
    sdf_begin_union(model, hand_material, 1.5F);
    sdf_capsule(model, V3(0, 0, 0), V3(0, 0, 8), 4, 4.2F);
    sdf_begin_union(model, gold_material, 0);
    sdf_torus(model, V3(0, 0, 4.6F), 4.9F, 0.9F, 0.8F);
    sdf_begin_union(model, sleeve_material, 0.8F);
    for (int i = 0; i < 9; i++) // its folds
        sdf_capsule(model, around(40 * (float)i, 3.6F, 7), around(40 * (float)i + 25, 6.5F, 30),
                    2.2F, 3.6F);
}

// `recoil` throws the staff back toward the shoulder, and `flare` swells the orb's light.
static void draw_frame(FloatCanvas canvas, float phase, float recoil, float flare) {
    static SdfModel model;
    const vec2s orb = V2(60 + 12 * recoil, 52 + 9 * recoil + 1.2F * sin_turns(phase));
    model = (SdfModel){.style.bone = bone_on(glms_mat4_identity(), V3(0, 0, 0), -22 + 12 * recoil,
                                             0, 25 - 7 * recoil)};
    model_staff(&model);
    model_hand(&model);
    raymarch_model(canvas, &model,
                   (SdfView){.zoom = ZOOM * (1 + 0.07F * recoil),
                             .origin = orb,
                             .lamp = V3(1, 0, 0),
                             .lamp_color = times(V3(0.1F, 0.5F, 1.2F), 1 + 5 * flare)});
    const float reach = 36 + 14 * flare;
    for (int32_t y = 0; y < HEIGHT; y++)
        for (int32_t x = 0; x < WIDTH; x++)
            canvas_blend(canvas, x, y,
                         additive(magic_color((0.66F + 0.6F * flare) *
                                              magic_ball(((float)x - orb.x) / reach,
                                                         ((float)y - orb.y) / reach, phase))));
}

void draw_staff(void) {
    static const float recoils[FIRE_FRAMES] = {-0.25F, 0.6F, 1, 0.85F, 0.55F, 0.28F, 0.08F};
    static const float flares[FIRE_FRAMES] = {1, 0.85F, 0.45F, 0.15F, -0.15F, -0.2F, -0.1F};
    AnimationClip clip = {.width = WIDTH, .height = HEIGHT};
    for (int i = 0; i < IDLE_FRAMES; i++)
        draw_frame(clip_add_frame(&clip, 90), (float)i / IDLE_FRAMES, 0, 0);
    for (int i = 0; i < FIRE_FRAMES; i++)
        draw_frame(clip_add_frame(&clip, 50), (float)i / FIRE_FRAMES, recoils[i], flares[i]);
    clip_save(&clip, "gfx/hud/staff.webp", encode_webp);
}
