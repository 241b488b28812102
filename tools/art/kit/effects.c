#include "tools/art/kit/effects.h"

#include "tools/art/kit/noise.h"

vec3s fire_color(float heat) {
    static const uint32_t colors[] = {0x000000, 0x701402, 0xd84408, 0xff8414,
                                      0xffb838, 0xffe484, 0xfffce0};
    return GRADIENT(colors, heat);
}

vec3s magic_color(float strength) {
    static const uint32_t colors[] = {0x000000, 0x081c60, 0x1058c0, 0x28a0f8,
                                      0x78dcff, 0xccf8ff, 0xffffff};
    return GRADIENT(colors, strength);
}

// Noise that scrolls upward by `period` in one loop, and changes shape as it goes.
static float updraft(float x, float y, float phase, float period, int octaves) {
    return periodic_noise(V3(x + 0.3F, y - phase * period, 2 * phase + 0.4F * x), V3(0, period, 2),
                          octaves);
}

static float sparks(float x, float y, float phase) {
    float heat = 0;
    for (int i = 0; i < 7; i++) {
        const float age = fract(phase + random_unit(i, 1));
        const float drift =
            (random_unit(i, 2) - 0.5F) * (0.6F + age) + 0.1F * sin_turns(age + random_unit(i, 3));
        heat += gaussian(hypotf(x - drift, (y + 0.4F - 1.35F * age) * 0.9F), 0.026F) *
                sin_turns(age / 2);
    }
    return heat;
}

FloatColor paint_flame(float x, float y, float phase) {
    const float height = (y + 0.85F) / 1.8F, lift = fmaxf(height, 0);
    const float climb = 3.4F * sqrtf(height + 0.35F); // so that the gas speeds up as it rises
    const float across = x + updraft(x * 1.8F + 9, climb * 1.5F, phase, 4, 2) * 0.42F * lift;
    const float tongues = updraft(across * 3.8F, climb * 1.6F, phase, 5, 3);
    const float width = 0.66F * (1 - 0.55F * lift);
    const float core =
        1 - hypotf(across / width, (height - 0.21F) / (height < 0.21F ? 0.26F : 0.6F));
    const float body = core + tongues * (0.1F + 1.15F * lift) * smoothstep(-0.7F, 0, core);
    const float heat = smoothstep(-0.02F, 0.12F, body) * (0.34F - 0.2F * lift + 0.78F * body);
    const float halo = 0.09F * smoothstep(-0.5F, 0.3F, core) * smoothstep(1, 0.6F, fabsf(x));
    return additive(fire_color((fmaxf(heat, halo) + 0.7F * sparks(x, y, phase)) *
                               smoothstep(1, 0.85F, fabsf(y) - (y < 0 ? 0.04F : 0))));
}

float magic_ball(float x, float y, float phase) {
    const float distance = hypotf(x, y);
    if (distance >= 1)
        return 0;
    const vec2s direction = glms_vec2_rotate(glms_vec2_normalize(V2(x, y)), 1.2F * distance);
    const float flow = periodic_noise(
        V3(direction.x * 1.5F, direction.y * 1.5F, 2.2F * distance - 3 * phase), V3(0, 0, 3), 2);
    const float arcs = expf(-9 * fabsf(flow)) * smoothstep(0.95F, 0.25F, distance);
    return (0.85F * gaussian(distance, 0.3F) + 0.34F * gaussian(distance, 0.62F) + 0.42F * arcs) *
           smoothstep(1, 0.7F, distance);
}
