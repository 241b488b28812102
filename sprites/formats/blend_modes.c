// The modes are those of the W3C's "Compositing and Blending", with addition, subtract and divide
// besides. Aseprite departs from that text in how it weights a mode over a partly transparent
// backdrop, and in rounding toward zero. This file follows Aseprite.
#include "sprites/formats/blend_modes.h"

#include "common/array.h"

#include <math.h>
#include <stdlib.h>

static int screen(int below, int above) {
    return below + above - multiply_255(below, above);
}

static int hard_light(int below, int above) {
    return above < 128 ? multiply_255(below, 2 * above) : screen(below, 2 * above - 255);
}

static int soft_light(int below, int above) {
    const double b = below / 255.0, a = above / 255.0;
    const double lifted = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : sqrt(b);
    return (int)lround(255 * (b + (2 * a - 1) * (a <= 0.5 ? b * (1 - b) : lifted - b)));
}

// Divides two fractions whose unit is 255. The result is at most 255.
static int divide_255(int a, int b) {
    return a == 0 ? 0 : a >= b ? 255 : (a * 255 + b / 2) / b;
}

static uint8_t mix_channel(int below, int above, LayerMode mode) {
    switch (mode) {
    case MODE_MULTIPLY:
        return (uint8_t)multiply_255(below, above);
    case MODE_SCREEN:
        return (uint8_t)screen(below, above);
    case MODE_OVERLAY:
        return (uint8_t)hard_light(above, below);
    case MODE_DARKEN:
        return (uint8_t)MIN(below, above);
    case MODE_LIGHTEN:
        return (uint8_t)MAX(below, above);
    case MODE_COLOR_DODGE:
        return (uint8_t)divide_255(below, 255 - above);
    case MODE_COLOR_BURN:
        return (uint8_t)(255 - divide_255(255 - below, above));
    case MODE_HARD_LIGHT:
        return (uint8_t)hard_light(below, above);
    case MODE_SOFT_LIGHT:
        return (uint8_t)soft_light(below, above);
    case MODE_DIFFERENCE:
        return (uint8_t)abs(below - above);
    case MODE_EXCLUSION:
        return (uint8_t)(below + above - 2 * multiply_255(below, above));
    case MODE_ADDITION:
        return (uint8_t)MIN(below + above, 255);
    case MODE_SUBTRACT:
        return (uint8_t)MAX(below - above, 0);
    case MODE_DIVIDE:
        return (uint8_t)divide_255(below, above);
    default:
        return (uint8_t)above;
    }
}

static double luminosity(Rgba color) {
    return 0.3 * color.r + 0.59 * color.g + 0.11 * color.b;
}

static int min_channel(Rgba color) {
    return MIN(color.r, MIN(color.g, color.b));
}

static int saturation(Rgba color) {
    return MAX(color.r, MAX(color.g, color.b)) - min_channel(color);
}

// Returns a colour with the first one's hue, the second's saturation and the third's luminosity.
// The saturation is lowered if a channel would otherwise leave the range of a byte.
static Rgba combine_hsl(Rgba hue, Rgba saturated, Rgba luminous) {
    const double light = luminosity(luminous), center = luminosity(hue);
    const double below = center - min_channel(hue), above = saturation(hue) - below;
    double spread = 0;
    if (saturation(hue) > 0)
        spread = fmin((double)saturation(saturated) / saturation(hue),
                      fmin(light / below, (255 - light) / above));
    const double channels[] = {hue.r, hue.g, hue.b};
    uint8_t bytes[3];
    for (int i = 0; i < 3; i++)
        bytes[i] = (uint8_t)CLAMP(light + (channels[i] - center) * spread + 1e-6, 0, 255);
    return (Rgba){bytes[0], bytes[1], bytes[2], 0};
}

static Rgba mix_colors(Rgba below, Rgba above, LayerMode mode) {
    if (mode >= MODE_HUE && mode <= MODE_LUMINOSITY)
        return combine_hsl(mode == MODE_HUE || mode == MODE_COLOR ? above : below,
                           mode == MODE_SATURATION || mode == MODE_COLOR ? above : below,
                           mode == MODE_LUMINOSITY ? above : below);
    return (Rgba){mix_channel(below.r, above.r, mode), mix_channel(below.g, above.g, mode),
                  mix_channel(below.b, above.b, mode), 0};
}

static Rgba composite_over(Rgba below, Rgba color, int alpha) {
    const int total = screen(below.a, alpha);
    return (Rgba){(uint8_t)(below.r + (color.r - below.r) * alpha / total),
                  (uint8_t)(below.g + (color.g - below.g) * alpha / total),
                  (uint8_t)(below.b + (color.b - below.b) * alpha / total), (uint8_t)total};
}

static uint8_t lerp_255(int from, int to, int weight) {
    return (uint8_t)((from * (255 - weight) + to * weight + 127) / 255);
}

Rgba blend_pixel(Rgba below, Rgba above, LayerMode mode, int opacity) {
    const int alpha = multiply_255(above.a, opacity);
    if (alpha == 0)
        return below;
    if (below.a == 0 || (alpha == 255 && mode == MODE_NORMAL))
        return (Rgba){above.r, above.g, above.b, (uint8_t)alpha};
    const Rgba plain = composite_over(below, above, alpha);
    if (mode == MODE_NORMAL)
        return plain;
    const Rgba mixed = composite_over(below, mix_colors(below, above, mode), alpha);
    const int weight = screen(below.a, multiply_255(below.a, alpha));
    return (Rgba){lerp_255(plain.r, mixed.r, weight), lerp_255(plain.g, mixed.g, weight),
                  lerp_255(plain.b, mixed.b, weight), plain.a};
}
