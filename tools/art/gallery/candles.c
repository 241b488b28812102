// A candlestick with three branches.
#include "tools/art/art.h"
#include "tools/art/kit/clip.h"
#include "tools/art/kit/effects.h"
#include "tools/art/kit/materials.h"
#include "tools/art/kit/noise.h"
#include "tools/art/kit/raymarch.h"

enum { WIDTH = 72, HEIGHT = 112, FRAMES = 6 };

static const float ZOOM = 2.4F;
static const vec3s WICKS[] = {{{0, -10.5F, 33}}, {{0, 0, 38}}, {{0, 10.5F, 31.5F}}};

static SdfSurface wax_material(vec3s at) {
    return (SdfSurface){.color = hex(0xe8dcc0),
                        .emission = times(hex(0x50280c), smoothstep(24, 36, at.z)),
                        .gloss = 0.2F};
}

static void model_candlestick(SdfModel *model) {
    sdf_begin_union(model, gold_material, 2);
    sdf_ellipsoid(model, V3(0, 0, 1.4F), V3(6.5F, 6.5F, 1.3F));
    sdf_capsule(model, V3(0, 0, 3), V3(0, 0, 25), 1.2F, 0.8F);
    sdf_begin_union(model, gold_material, 0.4F);
    sdf_ellipsoid(model, V3(0, 0, 8), V3(2.3F, 2.3F, 1.7F));
    sdf_sphere(model, V3(0, 0, 15), 1.9F);
    for (size_t i = 0; i < COUNT_OF(WICKS); i++) {
        const vec3s wick = WICKS[i], cup = V3(0, wick.y, i == 1 ? 26 : 22);
        sdf_begin_union(model, gold_material, 0.3F);
        if (i != 1)
            sdf_curve(model, V3(0, 0, 16), V3(0, 1.1F * wick.y, 9), cup, 0.8F, 0.7F);
        sdf_ellipsoid(model, cup, V3(3.2F, 3.2F, 0.7F));
        sdf_torus(model, add_scaled(cup, V3(0, 0, 1), 1.5F), 1.4F, 0.5F, 1);
        sdf_begin_union(model, wax_material, 0.2F);
        sdf_capsule(model, add_scaled(cup, V3(0, 0, 1), 3), add_scaled(wick, V3(0, 0, -1), 1.6F),
                    1.3F, 1.25F);
        sdf_capsule(model, V3(1, wick.y + 0.9F, wick.z - 2), V3(1, wick.y + 0.9F, wick.z - 5 - i),
                    0.4F, 0.55F);
    }
}

static float candle_heat(float x, float y, float phase) {
    const float across = x - 0.11F * y * sin_turns(phase - y / 14),
                tall = 6 + 0.7F * sin_turns(2 * phase);
    const float flame =
        1 - hypotf(across / fmaxf(1.8F - 0.15F * y, 0.1F), (y - 1.6F) / (y > 1.6F ? tall : 2));
    return 1.1F * sqrtf(fmaxf(flame, 0)) + 0.14F * smoothstep(5, 0, hypotf(x, y - 2.5F));
}

// One still serves as the brightmap of all frames. The flames are wherever the model is not, and
// their light shines through the top of the wax.
static void draw_brightmap(const SdfModel *model, SdfView view) {
    AnimationClip clip = {.width = WIDTH, .height = HEIGHT};
    const FloatCanvas canvas = clip_add_frame(&clip, 100);
    raymarch_model(canvas, model, view);
    for (int32_t y = 0; y < HEIGHT; y++) {
        const float height = (float)(HEIGHT - y) / ZOOM;
        for (int32_t x = 0; x < WIDTH; x++) {
            const float across = ((float)x - view.origin.x) / ZOOM;
            const vec3s wick = WICKS[across < -5 ? 0 : across < 5 ? 1 : 2];
            FloatColor *pixel = &canvas.pixels[y * WIDTH + x];
            const float level = pixel->w > 0 ? smoothstep(wick.z - 9, wick.z, height) : 1;
            *pixel = opaque(V3(level, level, level));
        }
    }
    clip_save(&clip, "gfx/gallery/candles_glow.png", encode_png);
}

void draw_candles(void) {
    static SdfModel model = {.style.bone = GLMS_MAT4_IDENTITY_INIT};
    const SdfView view = {.zoom = ZOOM, .origin = V2(WIDTH / 2.0F, HEIGHT)};
    model_candlestick(&model);
    AnimationClip clip = {.width = WIDTH, .height = HEIGHT};
    for (int frame = 0; frame < FRAMES; frame++) {
        const FloatCanvas canvas = clip_add_frame(&clip, 110);
        raymarch_model(canvas, &model, view);
        for (int32_t y = 0; y < HEIGHT; y++)
            for (int32_t x = 0; x < WIDTH; x++)
                for (size_t i = 0; i < COUNT_OF(WICKS); i++)
                    canvas_blend(
                        canvas, x, y,
                        additive(fire_color(candle_heat(
                            (x + 0.5F - view.origin.x) / ZOOM - WICKS[i].y,
                            (HEIGHT - y) / ZOOM - WICKS[i].z, (float)frame / FRAMES + 0.37F * i))));
    }
    clip_save(&clip, "gfx/gallery/candles.apng", encode_png);
    draw_brightmap(&model, view);
}
