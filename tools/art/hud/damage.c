// The overlay for being hit: three claw marks, and blood that closes in from the edges and drains
// away.
#include "tools/art/art.h"
#include "tools/art/kit/clip.h"
#include "tools/art/kit/noise.h"

enum { FRAMES = 8 };

static float claw_marks(float x, float y, float age) {
    const float down = (0.5F * x - y) / 1.1F + 0.08F * noise(V3(2 * x, 2 * y, 0.5F), 1);
    const float rough = 0.012F * noise(V3(16 * x, 9 * y, 2.5F), 2);
    float mark = 0;
    for (int i = -1; i <= 1; i++) {
        const float length = i ? 0.62F : 0.8F, fraction = down / length;
        const float off = fabsf(x + 0.42F * y - 0.12F * down * down + 0.17F * (float)i + rough);
        mark += smoothstep(0.008F, -0.012F, off - 0.034F * (1 - fraction * fraction));
    }
    return mark * smoothstep(0.2F, -0.1F, down - 7 * age) * smoothstep(0.8F, 0.2F, age);
}

static FloatColor paint_damage(float x, float y, float phase) {
    const float age = phase * FRAMES / (FRAMES - 1), strength = smoothstep(1, 0.1F, age);
    const float outward = sqrtf(hypotf(x * x, y * y)) + 0.13F * noise(V3(5 * x, 3 * y, 7.5F), 3);
    const float blood = smoothstep(0.5F + 0.35F * age, 1.2F, outward);
    return over(
        with_alpha(hex(0xc01014), 0.7F * claw_marks(x, y, age)),
        with_alpha(mix(hex(0xc80c0c), hex(0x500004), blood), strength * (0.1F + 0.8F * blood)));
}

void draw_damage(void) {
    AnimationClip clip = {.width = 256, .height = 144, .plays = 1};
    clip_paint(&clip, paint_damage, FRAMES, 62);
    clip_save(&clip, "gfx/hud/damage.apng", encode_png);
}
