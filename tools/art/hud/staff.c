// The weapon, and the hand that holds it. The eye is on +X, and the orb is at the origin.
#include "tools/art/art.h"
#include "tools/art/kit/effects.h"
#include "tools/art/kit/noise.h"
#include "tools/art/kit/studio.h"

enum { WIDTH = 216, HEIGHT = 170, IDLE_FRAMES = 12, FIRE_FRAMES = 7 };

static const float ZOOM = 3.1F, ORB_RADIUS = 4.9F;

static Finish as_orb(vec3s at) {
    const float veins = expf(-6 * fabsf(noise(times(at, 0.3F), 2)));
    return (Finish){.color = hex(0x102040), .glow = magic_color(0.22F + 0.3F * veins), .gloss = 1};
}

static Finish as_hand(vec3s at) {
    return (Finish){.color = mix(hex(0xb47858), hex(0xdca47c), 0.6F + noise(times(at, 0.35F), 2)),
                    .gloss = 0.12F,
                    .lumps = 0.04F};
}

static Finish as_sleeve(vec3s at) {
    return (Finish){.color = mix(hex(0x281c50), hex(0x4c3888), 0.5F + noise(times(at, 0.3F), 3)),
                    .lumps = 0.08F};
}

static vec3s around(float degrees, float radius, float z) {
    return V3(radius * cosf(glm_rad(degrees)), radius * sinf(glm_rad(degrees)), z);
}

static void model_staff(Model *model) {
    clay_use(model, as_wood, 0.5F);
    clay_limb(model, V3(0, 0, -8), V3(0, 0, -62), 2, 3.3F);
    for (int i = 0; i < 3; i++) // roots that twist up it
        for (int k = 0; k < 2; k++) {
            const float angle = 120 * (float)i + 100 * (float)k, z = -12 - 7 * (float)k;
            clay_curve(model, around(angle, 1.9F, z), around(angle + 50, 3.2F, z - 3.5F),
                       around(angle + 100, 1.9F, z - 7), 1.1F, 1.1F);
        }
    clay_use(model, as_orb, 0);
    clay_ball(model, V3(0, 0, 0), ORB_RADIUS);
    clay_use(model, as_gold, 0.5F);
    clay_egg(model, V3(0, 0, -7.8F), V3(3.7F, 3.7F, 2.4F));
    for (int i = 0; i < 4; i++) {
        const float angle = 62 + 78 * (float)i;
        const vec3s knee = around(angle, 8.2F, -1.5F);
        clay_curve(model, around(angle, 2.4F, -8), around(angle, 7, -7), knee, 1.4F, 1.05F);
        clay_curve(model, knee, around(angle, 9, 5), around(angle, 3.4F, 10), 1.05F, 0.2F);
        clay_limb(model, knee, around(angle, 11.4F, -2.6F), 0.9F, 0.15F);
    }
    clay_use(model, as_gold, 0);
    clay_ring(model, V3(0, 0, -10.6F), 2.8F, 0.75F, 0);
    clay_ring(model, V3(0, 0, -12.2F), 2.6F, 0.55F, 0);
    clay_ring(model, V3(0, 0, -22.5F), 2.9F, 0.6F, 0.8F);
    clay_use(model, as_leather, 0);
    for (int i = 0; i < 18; i++)
        clay_ring(model, V3(0, 0, -24.4F - 1.5F * (float)i), 2.4F + 0.03F * (float)i, 0.8F, 0.3F);
    clay_use(model, as_orb, 0);
    clay_ball(model, V3(3.3F, 0, -7.6F), 1.2F);
}

// The fingers come round from behind the staff, and the thumb crosses in front.
static void model_hand(Model *model) {
    for (int i = 0; i < 4; i++) {
        const float z = -29.2F - 3.15F * (float)i, girth = 1.75F - 0.07F * (float)i;
        const vec3s knuckle = around(-100, 5.3F, z + 0.3F), joint = around(-42, 5.2F, z);
        clay_use(model, as_hand, 0.15F);
        clay_limb(model, around(-170, 5, z), knuckle, girth, girth);
        clay_limb(model, knuckle, joint, girth, girth * 0.95F);
        clay_limb(model, joint, around(2 - 4 * (float)i, 4.7F, z - 0.5F), girth * 0.92F, 1.35F);
    }
    clay_use(model, as_hand, 1.2F);
    clay_egg(model, V3(-0.5F, 5.6F, -34), V3(5, 3.8F, 7));
    clay_egg(model, V3(3.6F, 5.6F, -33.5F), V3(3, 3.2F, 4.6F));
    clay_use(model, as_hand, 0.5F);
    clay_limb(model, V3(4, 5.4F, -31.5F), V3(5, 3.2F, -27.2F), 2.4F, 1.95F);
    clay_limb(model, V3(5, 3.2F, -27.2F), V3(5.2F, -0.8F, -26), 1.9F, 1.5F);
    const mat4s staff = model->tool.bone;
    model->tool.bone =
        glms_mat4_mul(staff, bone_between(V3(1.5F, 6.5F, -37), V3(7, 9, -54), V3(1, 0, 0)));
    clay_use(model, as_hand, 1.5F);
    clay_limb(model, V3(0, 0, 0), V3(0, 0, 8), 4, 4.2F);
    clay_use(model, as_gold, 0);
    clay_ring(model, V3(0, 0, 4.6F), 4.9F, 0.9F, 0.8F);
    clay_use(model, as_sleeve, 0.8F);
    for (int i = 0; i < 9; i++) // its folds
        clay_limb(model, around(40 * (float)i, 3.6F, 7), around(40 * (float)i + 25, 6.5F, 30), 2.2F,
                  3.6F);
}

// `kick` throws it back toward the shoulder, and `flare` swells the light.
static void draw_frame(Image image, float phase, float kick, float flare) {
    static Model model;
    const vec2s orb = V2(60 + 12 * kick, 52 + 9 * kick + 1.2F * wave(phase));
    model = (Model){
        .tool.bone = bone_on(glms_mat4_identity(), V3(0, 0, 0), -22 + 12 * kick, 0, 25 - 7 * kick)};
    model_staff(&model);
    model_hand(&model);
    studio_shoot(image, &model,
                 (Shot){.zoom = ZOOM * (1 + 0.07F * kick),
                        .origin = orb,
                        .lamp = V3(1, 0, 0),
                        .lamp_color = times(V3(0.1F, 0.5F, 1.2F), 1 + 5 * flare)});
    const float reach = 36 + 14 * flare;
    for (int32_t y = 0; y < HEIGHT; y++)
        for (int32_t x = 0; x < WIDTH; x++)
            image_put(image, x, y,
                      glowing(magic_color((0.66F + 0.6F * flare) *
                                          magic_ball(((float)x - orb.x) / reach,
                                                     ((float)y - orb.y) / reach, phase))));
}

void draw_staff(void) {
    static const float kicks[FIRE_FRAMES] = {-0.25F, 0.6F, 1, 0.85F, 0.55F, 0.28F, 0.08F};
    static const float flares[FIRE_FRAMES] = {1, 0.85F, 0.45F, 0.15F, -0.15F, -0.2F, -0.1F};
    Film film = {.width = WIDTH, .height = HEIGHT};
    for (int i = 0; i < IDLE_FRAMES; i++)
        draw_frame(film_add(&film, 90), (float)i / IDLE_FRAMES, 0, 0);
    for (int i = 0; i < FIRE_FRAMES; i++)
        draw_frame(film_add(&film, 50), (float)i / FIRE_FRAMES, kicks[i], flares[i]);
    film_save(&film, "gfx/hud/staff.webp", encode_webp);
}
