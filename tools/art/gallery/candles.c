// A candlestick with three branches.
#include "tools/art/art.h"
#include "tools/art/kit/effects.h"
#include "tools/art/kit/noise.h"
#include "tools/art/kit/studio.h"

enum { WIDTH = 72, HEIGHT = 112, FRAMES = 6 };

static const float ZOOM = 2.4F;
static const vec3s WICKS[] = {{{0, -10.5F, 33}}, {{0, 0, 38}}, {{0, 10.5F, 31.5F}}};

static Finish as_wax(vec3s at) {
    return (Finish){
        .color = hex(0xe8dcc0), .glow = times(hex(0x50280c), ease(24, 36, at.z)), .gloss = 0.2F};
}

static void model_candlestick(Model *model) {
    clay_use(model, as_gold, 2);
    clay_egg(model, V3(0, 0, 1.4F), V3(6.5F, 6.5F, 1.3F));
    clay_limb(model, V3(0, 0, 3), V3(0, 0, 25), 1.2F, 0.8F);
    clay_use(model, as_gold, 0.4F);
    clay_egg(model, V3(0, 0, 8), V3(2.3F, 2.3F, 1.7F));
    clay_ball(model, V3(0, 0, 15), 1.9F);
    for (size_t i = 0; i < COUNT_OF(WICKS); i++) {
        const vec3s wick = WICKS[i], cup = V3(0, wick.y, i == 1 ? 26 : 22);
        clay_use(model, as_gold, 0.3F);
        if (i != 1)
            clay_curve(model, V3(0, 0, 16), V3(0, 1.1F * wick.y, 9), cup, 0.8F, 0.7F);
        clay_egg(model, cup, V3(3.2F, 3.2F, 0.7F));
        clay_ring(model, along(cup, V3(0, 0, 1), 1.5F), 1.4F, 0.5F, 1);
        clay_use(model, as_wax, 0.2F);
        clay_limb(model, along(cup, V3(0, 0, 1), 3), along(wick, V3(0, 0, -1), 1.6F), 1.3F, 1.25F);
        clay_limb(model, V3(1, wick.y + 0.9F, wick.z - 2), V3(1, wick.y + 0.9F, wick.z - 5 - i),
                  0.4F, 0.55F);
    }
}

static float candle_heat(float x, float y, float phase) {
    const float across = x - 0.11F * y * wave(phase - y / 14), tall = 6 + 0.7F * wave(2 * phase);
    const float flame =
        1 - hypotf(across / fmaxf(1.8F - 0.15F * y, 0.1F), (y - 1.6F) / (y > 1.6F ? tall : 2));
    return 1.1F * sqrtf(fmaxf(flame, 0)) + 0.14F * ease(5, 0, hypotf(x, y - 2.5F));
}

void draw_candles(void) {
    static Model model = {.tool.bone = GLMS_MAT4_IDENTITY_INIT};
    const Shot shot = {.zoom = ZOOM, .origin = V2(WIDTH / 2.0F, HEIGHT)};
    model_candlestick(&model);
    Film film = {.width = WIDTH, .height = HEIGHT};
    for (int frame = 0; frame < FRAMES; frame++) {
        const Image image = film_add(&film, 110);
        studio_shoot(image, &model, shot);
        for (int32_t y = 0; y < HEIGHT; y++)
            for (int32_t x = 0; x < WIDTH; x++)
                for (size_t i = 0; i < COUNT_OF(WICKS); i++)
                    image_put(
                        image, x, y,
                        glowing(fire_color(candle_heat(
                            (x + 0.5F - shot.origin.x) / ZOOM - WICKS[i].y,
                            (HEIGHT - y) / ZOOM - WICKS[i].z, (float)frame / FRAMES + 0.37F * i))));
    }
    film_save(&film, "gfx/gallery/candles.apng", encode_png);
}
