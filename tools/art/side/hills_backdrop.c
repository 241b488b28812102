#include "tools/art/side/hills_backdrop.h"

#include "tools/art/kit/noise.h"
#include "tools/art/side/hills_ground.h"
#include "tools/art/side/hills_props.h"

static const ColorRamp SKY = {{0x38488c, 0x44589c, 0x546cac, 0x6880b8, 0x8490c0, 0xa49cc0, 0xc4a8bc,
                               0xe0b4b0, 0xf4c4a4, 0xfcd8a4, 0xffe8b4, 0xfff4d0}};
static const ColorRamp CLOUD = {{0x8c84b4, 0xb498bc, 0xe0acb4, 0xfccca8, 0xfff0d0}};
static const ColorRamp PEAKS = {{0x7870a8, 0x887cb0, 0xa08cb4, 0xbc9cb4, 0xd8b0b0}};
static const ColorRamp SNOW = {{0xa8a4d0, 0xc8b8d8, 0xf8d8cc, 0xfff0dc}};

static const struct Ridge {
    float y, swing, tree_height;
    ColorRamp ramp;
} RIDGES[] = {
    {222, 34, 11, {{0x6070a0, 0x6878a4, 0x7884ac, 0x8c90b0}}},
    {252, 30, 21, {{0x445c84, 0x4c688c, 0x587894, 0x6c889c}}},
    {288, 24, 40, {{0x284460, 0x30546c, 0x3c6878, 0x508084}}},
};

static float cloud_thickness(float x, float y) {
    const float bank = noise(V3(x / 190, y / 42, 3.3F), 2) - 0.5F * smoothstep(110, 190, y);
    return bank + 0.42F * billow_noise(V3(x / 34, y / 17, 1.5F), 3) - 0.36F;
}

static void put_sky(FloatCanvas canvas, int32_t x, int32_t y) {
    const float from_sun = hypotf(x - 262.0F, y - 148.0F), cloud = cloud_thickness(x, y);
    const float streaks = 0.03F * noise(V3(x / 120.0F, y / 5.0F, 0.5F), 1);
    put_shade(canvas, x, y, &SKY, y / 270.0F + streaks + 0.36F * expf(-from_sun / 90));
    if (from_sun < 17)
        put_color(canvas, x, y, 0xfffcec);
    if (cloud > 0)
        put_shade(canvas, x, y, &CLOUD,
                  0.3F + y / 500.0F + 2.3F * (cloud - cloud_thickness(x - 3, y - 3)) +
                      0.4F * expf(-from_sun / 120));
}

static float peak_line(float x) {
    return 112 + 150 * billow_noise(V3(x / 250, 0.4F, 2.7F), 5) + 36 * gaussian(x - 262, 80) - 20;
}

// A slope is lit if it climbs to the right. The spurs wander as they come down.
static void put_peak(FloatCanvas canvas, int32_t x, int32_t y) {
    const float depth = y - peak_line(x);
    if (depth < 0)
        return;
    const float spur =
        x + fminf(depth, 14) * noise(V3(x / 90.0F, y / 13.0F, 0.5F), 3) - 0.25F * depth;
    const float lit = peak_line(spur - 3) > peak_line(spur + 3) ? 0.5F : 0;
    if (y < 146 + 22 * noise(V3(x / 9.0F, y / 16.0F, 5.5F), 2))
        put_shade(canvas, x, y, &SNOW, 0.12F + 1.25F * lit + depth / 200);
    else
        put_shade(canvas, x, y, &PEAKS,
                  0.1F + lit * smoothstep(215, 140, y) + 0.62F * smoothstep(160, 235, y));
}

static float ridge_line(const struct Ridge *ridge, float x) {
    return ridge->y + ridge->swing * noise(V3(x / 170, ridge->y + 0.5F, 0.5F), 2);
}

static void put_ridge(FloatCanvas canvas, const struct Ridge *ridge) {
    for (int32_t x = 0; x < HILLS_WIDTH; x++) {
        const float line = ridge_line(ridge, x);
        for (int32_t y = (int32_t)line; y < HILLS_HEIGHT; y++)
            put_shade(canvas, x, y, &ridge->ramp, 0.2F + (y - line) / 70); // mist lies low
    }
    for (int32_t i = 0; i < HILLS_WIDTH * 5 / (int32_t)ridge->tree_height; i++) {
        const float x = HILLS_WIDTH * random_unit(i, (int32_t)ridge->y), size = random_unit(i, 2);
        if (noise(V3(x / 70, ridge->y, 7.5F), 1) > -0.25F)
            put_pine(canvas, V2(x, ridge_line(ridge, x) + 3 + 6 * random_unit(i, 3)),
                     ridge->tree_height * (0.6F + 0.7F * size), &ridge->ramp);
    }
}

void paint_backdrop(FloatCanvas background) {
    for (int32_t y = 0; y < HILLS_HEIGHT; y++) {
        for (int32_t x = 0; x < HILLS_WIDTH; x++) {
            put_sky(background, x, y);
            put_peak(background, x, y);
        }
    }
    for (size_t i = 0; i < COUNT_OF(RIDGES); i++)
        put_ridge(background, &RIDGES[i]);
}
