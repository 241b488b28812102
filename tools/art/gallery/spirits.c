// Things that one sees through: a ghost, a portal, and the light over the empty pedestal.
#include "tools/art/art.h"
#include "tools/art/kit/effects.h"
#include "tools/art/kit/noise.h"

static Paint paint_ghost(float x, float y, float phase) {
    y -= 0.03F * wave(phase);
    const float fall = fmaxf(0.45F - y, 0);
    x -= 0.09F * fall * fall * wave(phase + 0.6F * y);
    const float arms = 0.3F * bell(y + 0.02F - 0.05F * wave(phase + 0.2F), 0.17F);
    const float across = x / (0.5F + 0.1F * fall + arms),
                out = hypotf(across, fmaxf(y - 0.45F, 0) / 0.42F);
    const float folds = wave(2.2F * across + 0.12F * wave(phase + y)) * ease(0.1F, 1, fall);
    const float hem = ease(-0.95F, -0.35F, y + 0.09F * folds);
    const float eyes =
        hypotf((fabsf(x) - 0.19F) / 0.11F, (y - 0.5F + 0.25F * (fabsf(x) - 0.19F)) / 0.1F);
    const float mouth = hypotf(x / 0.1F, (y - 0.22F) / (0.11F + 0.02F * wave(phase)));
    const vec3s sheet =
        mix(hex(0x7898d0), hex(0xf4fcff), 0.7F - 0.3F * across + 0.25F * folds - 0.15F * fall);
    const Paint body =
        tinted(sheet, (0.5F + 0.35F * out * out * out + 0.06F * folds) * hem * ease(1, 0.94F, out));
    return over(tinted(hex(0x101830), 0.85F * ease(1.1F, 0.8F, fminf(eyes, mouth))), body);
}

static Paint paint_portal(float x, float y, float phase) {
    static const uint32_t colors[] = {0x000000, 0x280c58, 0x6020b8, 0xb048f0, 0xf0a0ff, 0xffffff};
    const float distance = hypotf(x, y), turn = atan2f(y, x) / TURN;
    const float swirl = looped_noise(
        V3(5 * (turn + 0.7F * distance), 3 * distance + 2 * phase, 0.5F), V3(5, 2, 0), 3);
    const float arms =
        expf(-4.5F * fabsf(swirl)) * ease(0.85F, 0.7F, distance) * ease(0, 0.3F, distance);
    const float rim = expf(-13 * fabsf(distance - 0.76F + 0.06F * swirl));
    return glowing(GRADIENT(colors, (0.5F * arms + 0.75F * rim + bell(distance, 0.2F)) *
                                        ease(1, 0.85F, distance)));
}

// An arrow that nods at the place to fill.
static Paint paint_marker(float x, float y, float phase) {
    const vec2s at = V2(fabsf(x), 1.25F * y - 0.12F * wave(phase));
    const float arrow = fminf(distance_to_line(at, V2(0, -0.3F), V2(0.36F, 0.08F)),
                              distance_to_line(at, V2(0, -0.3F), V2(0, 0.6F)));
    const float beam = 0.3F * ease(0.95F, 0.3F, fabsf(x)) * ease(0.4F, -1.2F, y);
    return glowing(
        magic_color(0.62F * ease(0.09F, 0.05F, arrow) + 0.3F * bell(arrow, 0.2F) + beam));
}

void draw_spirits(void) {
    Film ghost = {.width = 72, .height = 100}, portal = {.width = 96, .height = 128};
    Film marker = {.width = 48, .height = 60};
    film_paint(&ghost, paint_ghost, 10, 160);
    film_save(&ghost, "gfx/gallery/ghost.webp", encode_webp);
    film_paint(&portal, paint_portal, 12, 110);
    film_save(&portal, "gfx/gallery/portal.webp", encode_webp);
    film_paint(&marker, paint_marker, 12, 110);
    film_save(&marker, "gfx/gallery/marker.webp", encode_webp);
}
