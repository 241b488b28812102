// The player of a painted level: a traveller in a hood and a long scarf.
#include "tools/art/art.h"
#include "tools/art/kit/clip.h"
#include "tools/art/side/pixels.h"

enum { SIZE = 32, MIDDLE = 18, GROUND = 31, OUTLINE = 0x1c1428 };

static const char *const LAYERS[] = {"scarf", "body"};
static const char LETTERS[] = "HhdSsewyRrbg";
static const uint32_t COLORS[] = {0x78b4f0, 0x4478d0, 0x2c4894, 0xffd8ac, 0xe09c78, 0x201830,
                                  0xffffff, 0x8c4824, 0xf85040, 0xb82838, 0x5c3424, 0xffd050};
// clang-format off
static const char *const HEAD[] = {
    "...HHHHH..",
    ".HHHHhhhH.",
    "Hhhhhhhhhh",
    "dhhhdyyyyd",
    ".hhdyySSS.",
    ".hhdsSeSe.",
    ".dhdsSeSe.",
    "..ddssSSS.",
    "..rRRRRRR.",
    "..rrrRRr..",
    NULL,
};
static const char *const TUNIC[] = {
    ".dhhhH.",
    ".dhhhH.",
    ".dhhhH.",
    ".dhhhh.",
    ".bbbgb.",
    "ddhhhhH",
    "dddhhhh",
    NULL,
};
// clang-format on

static const ColorRamp SCARF = {{0xb82838, 0xf85040}}, SLEEVE = {{0x243470, 0x5c98e4, 0x78b4f0}};
static const ColorRamp TROUSERS = {{0x907c70, 0xe0d0b0}}, BOOTS = {{0x4c2c20, 0x8c5430}};
static const ColorRamp SKIN = {{0xe09c78, 0xffd8ac}};

// Places are in pixels from the point on the ground under the runner. In each pair, the first is
// the limb that is farther from the viewer.
typedef struct RunnerPose {
    vec2s feet[2], hands[2];
    int32_t rise, lean;
    vec2s scarf; // the scarf's end, relative to the neck
    float flutter, phase;
} RunnerPose;

static vec2s to_canvas(vec2s point) {
    return V2(MIDDLE + point.x, GROUND + point.y);
}

static void put_leg(FloatCanvas canvas, const RunnerPose *pose, int which) {
    const vec2s hip = to_canvas(V2(which ? -1 : 1, -7.5F - pose->rise));
    const vec2s ankle = to_canvas(V2(roundf(pose->feet[which].x), roundf(pose->feet[which].y) - 1));
    const float slack = sqrtf(fmaxf(11 - glms_vec2_distance2(hip, ankle) / 4, 0));
    const vec2s knee = glms_vec2_add(glms_vec2_lerp(hip, ankle, 0.5F), V2(slack, -0.3F * slack));
    const float light = (float)which;
    put_stroke(canvas, &TROUSERS, (Stroke){hip, knee, 1.4F, 1.3F, light, 0});
    put_stroke(canvas, &BOOTS, (Stroke){knee, ankle, 1.1F, 1.1F, light, 0});
    put_stroke(canvas, &BOOTS, (Stroke){ankle, V2(ankle.x + 1.2F, ankle.y), 1, 1, light, 0});
}

static void put_arm(FloatCanvas canvas, const RunnerPose *pose, int which) {
    const vec2s shoulder = to_canvas(V2(pose->lean - which, -12 - pose->rise));
    const vec2s hand =
        to_canvas(V2(roundf(pose->hands[which].x), roundf(pose->hands[which].y) - pose->rise));
    put_stroke(canvas, &SLEEVE, (Stroke){shoulder, hand, 1.2F, 1.1F, 0.75F * (float)which, 0});
    put_stroke(canvas, &SKIN, (Stroke){hand, hand, 1.2F, 1.2F, (float)which, 0});
}

static void put_scarf(FloatCanvas canvas, const RunnerPose *pose) {
    const vec2s neck = to_canvas(V2(pose->lean - 3, -14 - pose->rise));
    vec2s last = neck;
    for (int i = 1; i <= 5; i++) {
        const float fraction = (float)i / 5;
        const vec2s next =
            V2(neck.x + fraction * pose->scarf.x,
               neck.y +
                   fraction * (pose->scarf.y + pose->flutter * sin_turns(fraction - pose->phase)));
        put_stroke(canvas, &SCARF, (Stroke){last, next, 1.1F, 1.1F, 0.55F, 0});
        last = next;
    }
}

static void add_frame(AnimationClip *clip, uint32_t delay_ms, RunnerPose pose) {
    const FloatCanvas scarf = clip_add_frame(clip, delay_ms), body = clip_add_frame(clip, delay_ms);
    put_scarf(scarf, &pose);
    put_arm(body, &pose, 0);
    put_leg(body, &pose, 0);
    put_leg(body, &pose, 1);
    put_pattern(body, MIDDLE - 4 + pose.lean / 2, GROUND - 13 - pose.rise, TUNIC, LETTERS, COLORS);
    put_pattern(body, MIDDLE - 6 + pose.lean, GROUND - 23 - pose.rise, HEAD, LETTERS, COLORS);
    put_arm(body, &pose, 1);
    canvas_outline(scarf, hex(OUTLINE));
    canvas_outline(body, hex(OUTLINE));
}

static RunnerPose running(float phase) {
    RunnerPose pose = {.rise = sin_turns(2 * phase + 0.1F) > 0,
                       .lean = 2,
                       .scarf = V2(-11, -1),
                       .flutter = 2,
                       .phase = 2 * phase};
    for (int i = 0; i < 2; i++) {
        const float leg_phase = phase + (float)i / 2;
        pose.feet[i] = V2(5.5F * sin_turns(leg_phase + 0.25F) - 0.5F,
                          fminf(3.6F * sin_turns(leg_phase + 0.07F) - 0.8F, 0));
        pose.hands[i] =
            V2(1 - 5 * sin_turns(leg_phase + 0.25F), -9 - fabsf(sin_turns(leg_phase + 0.25F)));
    }
    return pose;
}

static RunnerPose standing(float phase) {
    return (RunnerPose){.feet = {V2(2, 0), V2(-2, 0)},
                        .hands = {V2(4, -8), V2(-3, -8)},
                        .rise = phase < 0.5F ? 0 : -1,
                        .scarf = V2(-5, 6),
                        .flutter = 1.2F,
                        .phase = phase};
}

static RunnerPose jumping(float phase) {
    return (RunnerPose){.feet = {V2(4, -4), V2(-3, 0)},
                        .hands = {V2(7, -15), V2(-5, -9)},
                        .rise = 1,
                        .lean = 1,
                        .scarf = V2(-7, 7),
                        .flutter = 1.5F,
                        .phase = phase};
}

static RunnerPose falling(float phase) {
    return (RunnerPose){.feet = {V2(3, 0), V2(-4, -2)},
                        .hands = {V2(6, -13 - 2 * phase), V2(-7, -13 - 2 * phase)},
                        .scarf = V2(-8, -8),
                        .flutter = 1.5F,
                        .phase = phase};
}

static AsepriteTag add_animation(AnimationClip *clip, const char *name,
                                 RunnerPose (*pose_at)(float phase), uint32_t steps,
                                 uint32_t delay_ms) {
    const uint32_t first = (uint32_t)(clip->frames.count / COUNT_OF(LAYERS));
    for (uint32_t i = 0; i < steps; i++)
        add_frame(clip, delay_ms, pose_at((float)i / (float)steps));
    return (AsepriteTag){name, first, first + steps - 1, 0};
}

void draw_runner(void) {
    AnimationClip clip = {.width = SIZE, .height = SIZE};
    AsepriteTag tags[4];
    tags[0] = add_animation(&clip, "idle", standing, 4, 220);
    tags[1] = add_animation(&clip, "run", running, 8, 60);
    tags[2] = add_animation(&clip, "jump", jumping, 2, 100);
    tags[3] = add_animation(&clip, "fall", falling, 2, 100);
    const AsepriteSlice body = {"body", MIDDLE - 5, GROUND - 24, 10, 24, true, {5, 24}};
    clip_save_aseprite(&clip, "gfx/game/runner.aseprite",
                       &(AsepritePlan){LAYERS, COUNT_OF(LAYERS), tags, COUNT_OF(tags), &body, 1,
                                       .is_indexed = true});
}
