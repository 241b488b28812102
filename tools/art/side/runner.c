// The player of a painted level: a traveller in a hood and a long scarf.
#include "tools/art/art.h"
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

static const Ramp SCARF = {{0xb82838, 0xf85040}}, SLEEVE = {{0x243470, 0x5c98e4, 0x78b4f0}};
static const Ramp TROUSERS = {{0x907c70, 0xe0d0b0}}, BOOTS = {{0x4c2c20, 0x8c5430}};
static const Ramp SKIN = {{0xe09c78, 0xffd8ac}};

// In pixels from the middle of the ground. Of a pair, the first is the far one.
typedef struct Stance {
    vec2s feet[2], hands[2];
    int32_t rise, lean;
    vec2s scarf; // where its end is, from the neck
    float flutter, phase;
} Stance;

static vec2s place(vec2s point) {
    return V2(MIDDLE + point.x, GROUND + point.y);
}

static void put_leg(Image image, const Stance *stance, int which) {
    const vec2s hip = place(V2(which ? -1 : 1, -7.5F - stance->rise));
    const vec2s ankle = place(V2(roundf(stance->feet[which].x), roundf(stance->feet[which].y) - 1));
    const float slack = sqrtf(fmaxf(11 - glms_vec2_distance2(hip, ankle) / 4, 0));
    const vec2s knee = glms_vec2_add(glms_vec2_lerp(hip, ankle, 0.5F), V2(slack, -0.3F * slack));
    const float light = (float)which;
    put_stroke(image, &TROUSERS, (Stroke){hip, knee, 1.4F, 1.3F, light, 0});
    put_stroke(image, &BOOTS, (Stroke){knee, ankle, 1.1F, 1.1F, light, 0});
    put_stroke(image, &BOOTS, (Stroke){ankle, V2(ankle.x + 1.2F, ankle.y), 1, 1, light, 0});
}

static void put_arm(Image image, const Stance *stance, int which) {
    const vec2s shoulder = place(V2(stance->lean - which, -12 - stance->rise));
    const vec2s hand =
        place(V2(roundf(stance->hands[which].x), roundf(stance->hands[which].y) - stance->rise));
    put_stroke(image, &SLEEVE, (Stroke){shoulder, hand, 1.2F, 1.1F, 0.75F * (float)which, 0});
    put_stroke(image, &SKIN, (Stroke){hand, hand, 1.2F, 1.2F, (float)which, 0});
}

static void put_scarf(Image image, const Stance *stance) {
    const vec2s neck = place(V2(stance->lean - 3, -14 - stance->rise));
    vec2s last = neck;
    for (int i = 1; i <= 5; i++) {
        const float share = (float)i / 5;
        const vec2s next =
            V2(neck.x + share * stance->scarf.x,
               neck.y + share * (stance->scarf.y + stance->flutter * wave(share - stance->phase)));
        put_stroke(image, &SCARF, (Stroke){last, next, 1.1F, 1.1F, 0.55F, 0});
        last = next;
    }
}

static void add_frame(Film *film, uint32_t delay_ms, Stance stance) {
    const Image scarf = film_add(film, delay_ms), body = film_add(film, delay_ms);
    put_scarf(scarf, &stance);
    put_arm(body, &stance, 0);
    put_leg(body, &stance, 0);
    put_leg(body, &stance, 1);
    put_pattern(body, MIDDLE - 4 + stance.lean / 2, GROUND - 13 - stance.rise, TUNIC, LETTERS,
                COLORS);
    put_pattern(body, MIDDLE - 6 + stance.lean, GROUND - 23 - stance.rise, HEAD, LETTERS, COLORS);
    put_arm(body, &stance, 1);
    image_outline(scarf, hex(OUTLINE));
    image_outline(body, hex(OUTLINE));
}

static Stance running(float phase) {
    Stance stance = {.rise = wave(2 * phase + 0.1F) > 0,
                     .lean = 2,
                     .scarf = V2(-11, -1),
                     .flutter = 2,
                     .phase = 2 * phase};
    for (int i = 0; i < 2; i++) {
        const float own = phase + (float)i / 2;
        stance.feet[i] =
            V2(5.5F * wave(own + 0.25F) - 0.5F, fminf(3.6F * wave(own + 0.07F) - 0.8F, 0));
        stance.hands[i] = V2(1 - 5 * wave(own + 0.25F), -9 - fabsf(wave(own + 0.25F)));
    }
    return stance;
}

static Stance standing(float phase) {
    return (Stance){.feet = {V2(2, 0), V2(-2, 0)},
                    .hands = {V2(4, -8), V2(-3, -8)},
                    .rise = phase < 0.5F ? 0 : -1,
                    .scarf = V2(-5, 6),
                    .flutter = 1.2F,
                    .phase = phase};
}

static Stance jumping(float phase) {
    return (Stance){.feet = {V2(4, -4), V2(-3, 0)},
                    .hands = {V2(7, -15), V2(-5, -9)},
                    .rise = 1,
                    .lean = 1,
                    .scarf = V2(-7, 7),
                    .flutter = 1.5F,
                    .phase = phase};
}

static Stance falling(float phase) {
    return (Stance){.feet = {V2(3, 0), V2(-4, -2)},
                    .hands = {V2(6, -13 - 2 * phase), V2(-7, -13 - 2 * phase)},
                    .scarf = V2(-8, -8),
                    .flutter = 1.5F,
                    .phase = phase};
}

static AsepriteTag add_move(Film *film, const char *name, Stance (*move)(float phase),
                            uint32_t steps, uint32_t delay_ms) {
    const uint32_t first = (uint32_t)(film->images.count / COUNT_OF(LAYERS));
    for (uint32_t i = 0; i < steps; i++)
        add_frame(film, delay_ms, move((float)i / (float)steps));
    return (AsepriteTag){name, first, first + steps - 1, 0};
}

void draw_runner(void) {
    Film film = {.width = SIZE, .height = SIZE};
    AsepriteTag tags[4];
    tags[0] = add_move(&film, "idle", standing, 4, 220);
    tags[1] = add_move(&film, "run", running, 8, 60);
    tags[2] = add_move(&film, "jump", jumping, 2, 100);
    tags[3] = add_move(&film, "fall", falling, 2, 100);
    const AsepriteSlice body = {"body", MIDDLE - 5, GROUND - 24, 10, 24, true, {5, 24}};
    film_save_aseprite(&film, "gfx/game/runner.aseprite",
                       &(AsepritePlan){LAYERS, COUNT_OF(LAYERS), tags, COUNT_OF(tags), &body, 1,
                                       .is_indexed = true});
}
