// The ghoul's animations, each seen from eight sides.
#include "tools/art/art.h"
#include "tools/art/game/ghoul_body.h"
#include "tools/art/kit/clip.h"
#include "tools/art/kit/raymarch.h"

#include <string.h>

enum { WIDTH = 176, HEIGHT = 160, GROUND = 140, VIEWS = 8, PIXELS_PER_UNIT = 2 };
enum { WALK_STEPS = 10, WALK_DELAY_MS = 80, WALK_SPEED = 70 };

// Writes a GhoulPose with each vector in parentheses. The last two values are jaw_angle and dying.
#define POSE(hips, back, head, right_wrist, left_wrist, right_toes, left_toes, ...)                \
    {                                                                                              \
        {{XYZ hips}}, {{XYZ back}}, {{XYZ head}}, {{{XYZ right_wrist}}, {{XYZ left_wrist}}},       \
            {{{XYZ right_toes}}, {{XYZ left_toes}}}, __VA_ARGS__                                   \
    }
#define XYZ(x, y, z) x, y, z

static const GhoulPose STANDING = POSE((-4, 0, 26), (12, 0, 0), (6, 0, 0), (10, -14, 26),
                                       (8, 14, 25), (-2, -7, 0), (3, 7, 0), 14, 0);

// clang-format off
// The blow lands in the fourth pose.
static const GhoulPose ATTACK[] = {
    POSE((-5, 0, 26), (4, -20, 0), (0, 0, 0),
         (2, -21, 42), (13, 13, 29), (-4, -7, 0), (3, 7, 0), 24, 0),
    POSE((-6, 0, 27), (-8, -36, -6), (-12, 0, 0),
         (-10, -18, 56), (15, 13, 36), (-5, -7, 0), (6, 7, 3), 38, 0),
    POSE((-3, 0, 26), (6, -14, -6), (-8, 0, 0),
         (9, -17, 57), (12, 18, 33), (-5, -7, 0), (10, 7, 2), 44, 0),
    POSE((0, 0, 24), (22, 26, 4), (0, 0, 0),
         (31, -6, 36), (0, 21, 31), (-6, -7, 0), (11, 7, 0), 46, 0),
    POSE((0, 0, 23), (28, 44, 6), (10, 8, 0),
         (23, 10, 22), (-5, 19, 30), (-6, -7, 0), (11, 7, 0), 30, 0),
    POSE((-3, 0, 25), (18, 16, 2), (8, 2, 0),
         (16, -6, 23), (4, 16, 26), (-4, -7, 0), (6, 7, 1), 18, 0),
};

static const GhoulPose PAIN[] = {
    POSE((-6, 0, 26), (-14, 14, 6), (-32, 12, 12),
         (8, -21, 41), (4, 21, 37), (-3, -7, 0), (5, 7, 3), 46, 0),
    POSE((-6, 0, 25), (-2, 8, 3), (-12, 6, 6),
         (10, -17, 33), (7, 17, 30), (-3, -7, 0), (3, 7, 0), 32, 0),
};

// The ghoul is thrown back, drops to its knees, and falls on its face.
static const GhoulPose DEATH[] = {
    POSE((-5, 0, 27), (-20, -10, -5), (-42, -8, -10),
         (2, -23, 47), (5, 22, 44), (-3, -7, 0), (4, 7, 3), 50, 0),
    POSE((-6, 0, 24), (-24, 6, 4), (-55, 5, 8),
         (-3, -21, 52), (-2, 23, 47), (-6, -7, 0), (0, 7, 0), 54, 0),
    POSE((-7, 0, 18), (-8, 10, 6), (-25, 10, 16),
         (2, -21, 27), (2, 21, 29), (-12, -7, 0), (-9, 7, 0), 40, 0.1F),
    POSE((-7, 0, 14), (18, 6, 6), (20, 8, 16),
         (7, -18, 15), (5, 18, 16), (-19, -7, 0), (-17, 7, 0), 30, 0.3F),
    POSE((-7, 0, 12), (46, 0, 4), (35, 14, 22),
         (15, -19, 9), (8, 21, 8), (-21, -8, 0), (-20, 8, 0), 26, 0.6F),
    POSE((-8, 0, 7), (76, 0, 0), (20, 25, 40),
         (19, -20, 3), (2, 23, 3), (-26, -9, 0), (-22, 10, 0), 34, 0.9F),
    POSE((-8, 0, 5), (80, 0, 0), (14, 32, 52),
         (20, -20, 2), (0, 23, 2), (-28, -10, 0), (-23, 11, 0), 30, 1),
};
// clang-format on

static GhoulPose stand(uint32_t step) {
    const float breath = sin_turns((float)step / 4), sway = sin_turns((float)step / 4 + 0.25F);
    GhoulPose pose = STANDING;
    pose.hips.z += 0.4F * breath;
    pose.back.x -= 2 * breath;
    pose.head.y += 4 * sway;
    pose.jaw_angle += 6 * breath;
    for (int i = 0; i < 2; i++)
        pose.wrists[i] = glms_vec3_add(pose.wrists[i], V3(0.5F * sway, 0, 0.8F * breath));
    return pose;
}

// A foot on the ground moves back at the walking speed, so that it does not slide.
static GhoulPose walk(uint32_t step) {
    const float phase = (float)step / WALK_STEPS, swing = sin_turns(phase + 0.25F);
    const float stride = WALK_SPEED * WALK_STEPS * WALK_DELAY_MS / 2000.0F;
    GhoulPose pose = STANDING;
    pose.hips = V3(-3, -sin_turns(phase), 25.2F - 1.1F * sin_turns(2 * phase + 0.2F));
    pose.back = V3(17, -16 * swing, 3 * sin_turns(phase));
    pose.head = V3(2, 4 * swing, -4 * sin_turns(phase));
    pose.jaw_angle = 24 + 6 * sin_turns(2 * phase);
    for (int i = 0; i < 2; i++) {
        const float side = i ? 1 : -1, leg_phase = 2 * fract(phase + (float)i / 2);
        const float ahead =
            leg_phase < 1 ? 0.5F - leg_phase : smoothstep(0.9F, 2.1F, leg_phase) * 1.04F - 0.52F;
        pose.toes[i] =
            V3(stride * ahead, side * 5.5F, leg_phase < 1 ? 0 : -6 * sin_turns(leg_phase / 2));
        pose.wrists[i] = V3(10 + 9 * side * swing, side * 14, 27 + 3 * side * swing);
    }
    return pose;
}

static const struct GhoulAnimation {
    const char *name;
    uint32_t steps, delay_ms;
    const GhoulPose *poses;           // key poses that play once; null for a loop
    GhoulPose (*loop)(uint32_t step); // computes the poses of a loop
} ANIMATIONS[] = {
    {"stand", 4, 260, NULL, stand},
    {"walk", WALK_STEPS, WALK_DELAY_MS, NULL, walk},
    {"attack", COUNT_OF(ATTACK), 100, ATTACK, NULL},
    {"pain", COUNT_OF(PAIN), 130, PAIN, NULL},
    {"die", COUNT_OF(DEATH), 100, DEATH, NULL},
};

// Parts that are nearer to the camera than the origin appear below it, where a map's floor would
// hide them. This shifts both layers up until the lowest pixel is on the ground.
static void lift_onto_ground(FloatCanvas canvas, FloatCanvas glow) {
    int32_t end = WIDTH * HEIGHT;
    while (end > 0 && canvas.pixels[end - 1].w == 0)
        end--;
    const size_t lift = (size_t)MAX((end - 1) / WIDTH + 1 - GROUND, 0) * WIDTH;
    const size_t kept = (size_t)WIDTH * HEIGHT - lift;
    FloatColor *const layers[] = {canvas.pixels, glow.pixels};
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        memmove(layers[i], layers[i] + lift, kept * sizeof(FloatColor));
        memset(layers[i] + kept, 0, lift * sizeof(FloatColor));
    }
}

static void render_animation(AnimationClip *clip, const struct GhoulAnimation *animation) {
    static SdfModel model;
    for (uint32_t i = 0; i < VIEWS * animation->steps; i++) {
        const uint32_t view = i / animation->steps, step = i % animation->steps;
        const GhoulPose pose = animation->poses ? animation->poses[step] : animation->loop(step);
        const FloatCanvas canvas = clip_add_frame(clip, animation->delay_ms);
        const FloatCanvas glow = clip_add_frame(clip, animation->delay_ms);
        model_ghoul(&model, &pose);
        raymarch_model(canvas, &model,
                       (SdfView){.yaw = 360.0F * (float)view / VIEWS,
                                 .pitch = 3 + 13 * pose.dying, // a corpse is seen from above
                                 .zoom = PIXELS_PER_UNIT,
                                 .origin = V2(WIDTH / 2.0F, GROUND),
                                 .glow = glow});
        canvas_threshold_alpha(canvas);
        canvas_threshold_alpha(glow);
        lift_onto_ground(canvas, glow);
    }
}

void draw_ghoul(void) {
    static const char *const layers[] = {"ghoul", "eyes"}; // the second is its brightmap
    AnimationClip clip = {.width = WIDTH, .height = HEIGHT};
    AsepriteTag tags[COUNT_OF(ANIMATIONS)];
    for (size_t i = 0; i < COUNT_OF(ANIMATIONS); i++) {
        const uint32_t first = (uint32_t)(clip.frames.count / COUNT_OF(layers));
        render_animation(&clip, &ANIMATIONS[i]);
        tags[i] = (AsepriteTag){ANIMATIONS[i].name, first,
                                (uint32_t)(clip.frames.count / COUNT_OF(layers)) - 1,
                                ANIMATIONS[i].poses != NULL};
    }
    const AsepriteSlice feet = {"feet", WIDTH / 2 - 16, GROUND - 4, 32, 4, true, {16, 4}};
    clip_save_aseprite(&clip, "gfx/game/ghoul.aseprite",
                       &(AsepritePlan){layers, COUNT_OF(layers), tags, COUNT_OF(tags), &feet, 1,
                                       .is_indexed = true});
}
