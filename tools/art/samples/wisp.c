// A will-o'-the-wisp: a cold flame with motes that circle it.
#include "tools/art/art.h"
#include "tools/art/kit/clip.h"
#include "tools/art/kit/noise.h"

static float motes(float x, float y, float phase) {
    float light = 0;
    for (int i = 0; i < 36; i++) { // three, each with a trail of twelve
        const int mote = i / 12, lag = i % 12;
        const float turn = phase + (float)mote / 3 - (float)lag * 0.011F;
        const vec2s at =
            glms_vec2_rotate(V2(0.66F * sin_turns(turn + 0.25F), 0.22F * sin_turns(turn)),
                             (float)mote * TURN / 3 + 0.3F);
        light += gaussian(hypotf(x - at.x, y - at.y), 0.028F) * 0.7F / (1 + 0.8F * (float)lag);
    }
    return light;
}

static FloatColor paint_wisp(float x, float y, float phase) {
    static const uint32_t colors[] = {0x000000, 0x043048, 0x0c7890, 0x2cc8c8, 0x98f8e0, 0xffffff};
    const float edge = smoothstep(1, 0.7F, hypotf(x, y));
    y += 0.2F - 0.04F * sin_turns(phase);
    const float rise = fmaxf(y, 0), distance = hypotf(x, y);
    const float across =
        x + 0.4F * rise * periodic_noise(V3(1.5F * x, 1.6F * y - 2 * phase, 0.5F), V3(0, 2, 0), 2);
    const float threads =
        periodic_noise(V3(6 * across, 1.8F * y - 3 * phase, 4.5F), V3(0, 3, 0), 2);
    const float body =
        smoothstep(1, 0.3F, hypotf(across / (0.4F - 0.2F * rise), y / (y > 0 ? 1.1F : 0.38F)));
    const float light = 0.7F * gaussian(distance, 0.17F) + 0.2F * gaussian(distance, 0.55F) +
                        body * (0.2F + 0.42F * expf(-5 * fabsf(threads)));
    return additive(GRADIENT(colors, (light + motes(x, y, phase)) * edge));
}

void draw_wisp(void) {
    AnimationClip clip = {.width = 128, .height = 128};
    clip_paint(&clip, paint_wisp, 24, 70);
    clip_save(&clip, "gfx/samples/wisp.webp", encode_webp);
}
