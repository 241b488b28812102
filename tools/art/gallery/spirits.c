// Translucent sprites: a ghost, a portal, and the light over the empty pedestal.
#include "tools/art/art.h"
#include "tools/art/kit/clip.h"
#include "tools/art/kit/effects.h"
#include "tools/art/kit/noise.h"

static FloatColor paint_ghost(float x, float y, float phase) {
    y -= 0.03F * sin_turns(phase);
    const float fall = fmaxf(0.45F - y, 0);
    x -= 0.09F * fall * fall * sin_turns(phase + 0.6F * y);
    const float arms = 0.3F * gaussian(y + 0.02F - 0.05F * sin_turns(phase + 0.2F), 0.17F);
    const float across = x / (0.5F + 0.1F * fall + arms),
                out = hypotf(across, fmaxf(y - 0.45F, 0) / 0.42F);
    const float folds =
        sin_turns(2.2F * across + 0.12F * sin_turns(phase + y)) * smoothstep(0.1F, 1, fall);
    const float hem = smoothstep(-0.95F, -0.35F, y + 0.09F * folds);
    const float eyes =
        hypotf((fabsf(x) - 0.19F) / 0.11F, (y - 0.5F + 0.25F * (fabsf(x) - 0.19F)) / 0.1F);
    const float mouth = hypotf(x / 0.1F, (y - 0.22F) / (0.11F + 0.02F * sin_turns(phase)));
    const vec3s sheet =
        mix(hex(0x7898d0), hex(0xf4fcff), 0.7F - 0.3F * across + 0.25F * folds - 0.15F * fall);
    const FloatColor body = with_alpha(sheet, (0.5F + 0.35F * out * out * out + 0.06F * folds) *
                                                  hem * smoothstep(1, 0.94F, out));
    return over(with_alpha(hex(0x101830), 0.85F * smoothstep(1.1F, 0.8F, fminf(eyes, mouth))),
                body);
}

static FloatColor paint_portal(float x, float y, float phase) {
    static const uint32_t colors[] = {0x000000, 0x280c58, 0x6020b8, 0xb048f0, 0xf0a0ff, 0xffffff};
    const float distance = hypotf(x, y), turn = atan2f(y, x) / TURN;
    const float swirl = periodic_noise(
        V3(5 * (turn + 0.7F * distance), 3 * distance + 2 * phase, 0.5F), V3(5, 2, 0), 3);
    const float arms = expf(-4.5F * fabsf(swirl)) * smoothstep(0.85F, 0.7F, distance) *
                       smoothstep(0, 0.3F, distance);
    const float rim = expf(-13 * fabsf(distance - 0.76F + 0.06F * swirl));
    return additive(GRADIENT(colors, (0.5F * arms + 0.75F * rim + gaussian(distance, 0.2F)) *
                                         smoothstep(1, 0.85F, distance)));
}

// A bobbing arrow that points at the empty pedestal.
static FloatColor paint_marker(float x, float y, float phase) {
    const vec2s at = V2(fabsf(x), 1.25F * y - 0.12F * sin_turns(phase));
    const float arrow = fminf(distance_to_line(at, V2(0, -0.3F), V2(0.36F, 0.08F)),
                              distance_to_line(at, V2(0, -0.3F), V2(0, 0.6F)));
    const float beam = 0.3F * smoothstep(0.95F, 0.3F, fabsf(x)) * smoothstep(0.4F, -1.2F, y);
    return additive(
        magic_color(0.62F * smoothstep(0.09F, 0.05F, arrow) + 0.3F * gaussian(arrow, 0.2F) + beam));
}

void draw_spirits(void) {
    AnimationClip ghost = {.width = 72, .height = 100}, portal = {.width = 96, .height = 128};
    AnimationClip marker = {.width = 48, .height = 60};
    clip_paint(&ghost, paint_ghost, 10, 160);
    clip_save(&ghost, "gfx/gallery/ghost.webp", encode_webp);
    clip_paint(&portal, paint_portal, 12, 110);
    clip_save(&portal, "gfx/gallery/portal.webp", encode_webp);
    clip_paint(&marker, paint_marker, 12, 110);
    clip_save(&marker, "gfx/gallery/marker.webp", encode_webp);
}
