// A column of puffs that swell, roll and thin out as they rise.
#include "tools/art/art.h"
#include "tools/art/kit/clip.h"
#include "tools/art/kit/noise.h"

enum { WIDTH = 64, HEIGHT = 112, PUFFS = 12 };

static FloatColor puff(vec2s at, int index, float age) {
    const float radius = 0.15F + 0.56F * age;
    const vec2s center =
        V2((random_unit(index, 1) - 0.5F) * 0.6F * age + 0.12F * age * sin_turns(age),
           -1.55F + 2.75F * age);
    const vec2s off = glms_vec2_divs(glms_vec2_sub(at, center), radius);
    const float distance = glms_vec2_norm(off);
    if (distance > 1.3F)
        return glms_vec4_zero();
    const float roll = (index % 2 ? 2 : -2) * age;
    float lumps[2]; // here, and a little toward the light
    for (int i = 0; i < 2; i++) {
        const vec2s on = glms_vec2_rotate(V2(off.x - 0.08F * i, off.y + 0.12F * i), roll);
        lumps[i] = billow_noise(V3(0.9F * on.x, 0.9F * on.y, 3.3F * index + 0.8F * age), 3);
    }
    const float thickness = 0.7F + 0.6F * lumps[0] - distance;
    const float light = 0.5F + 0.34F * off.y - 0.2F * off.x + 1.1F * (lumps[0] - lumps[1]);
    return with_alpha(mix(hex(0x585860), hex(0xdcd8d4), light),
                      0.9F * smoothstep(0, 0.25F + 0.6F * age, thickness) *
                          smoothstep(0, 0.08F, age) * smoothstep(1, 0.25F, age));
}

static FloatColor paint_smoke(float x, float y, float phase) {
    FloatColor sum = glms_vec4_zero();
    for (int i = 0; i < PUFFS; i++)
        sum = over(
            puff(V2(x, y * HEIGHT / WIDTH), i, fract(phase + (float)(i * 5 % PUFFS) / PUFFS)), sum);
    return glms_vec4_scale(sum, smoothstep(1, 0.85F, fmaxf(fabsf(x), y)));
}

void draw_smoke(void) {
    AnimationClip clip = {.width = WIDTH, .height = HEIGHT};
    clip_paint(&clip, paint_smoke, 20, 110);
    clip_save(&clip, "gfx/samples/smoke.spr", encode_spr);
}
