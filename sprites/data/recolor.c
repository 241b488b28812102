#include "sprites/data/recolor.h"

#include "common/array.h"

#include <math.h>
#include <string.h>

// Returns the position of the first pair whose `from` is not below the colour.
static uint32_t find_pair(const Recolor *recolor, uint32_t color) {
    uint32_t low = 0, high = recolor->pair_count;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (recolor->pairs[middle].from < color)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool recolor_add_pair(Recolor *recolor, ColorPair pair) {
    const uint32_t at = find_pair(recolor, pair.from);
    if (at == recolor->pair_count || recolor->pairs[at].from != pair.from) {
        if (recolor->pair_count == MAX_COLOR_PAIRS)
            return false;
        memmove(recolor->pairs + at + 1, recolor->pairs + at,
                (recolor->pair_count++ - at) * sizeof pair);
    }
    recolor->pairs[at] = pair;
    return true;
}

const ColorPair *recolor_find(const Recolor *recolor, uint32_t color) {
    const uint32_t at = find_pair(recolor, color);
    return at < recolor->pair_count && recolor->pairs[at].from == color ? &recolor->pairs[at]
                                                                        : NULL;
}

Hash recolor_hash(Hash hash, const Recolor *recolor) {
    if (recolor_is_empty(recolor))
        return hash;
    hash = hash_bytes(hash, recolor->pairs, recolor->pair_count * sizeof(ColorPair));
    return hash_bytes(hash, &recolor->hue, sizeof recolor->hue);
}

// Turns the hue of HSV, so that the brightest and the darkest channel keep their values. `sixths`
// is from 0 to 6.
static uint32_t turn_hue(Rgba color, float sixths) {
    const int r = color.r, g = color.g, b = color.b;
    const int most = MAX(r, MAX(g, b));
    const float chroma = (float)(most - MIN(r, MIN(g, b))), divisor = MAX(chroma, 1);
    const float hue = sixths + (most == r   ? (float)(g - b) / divisor
                                : most == g ? (float)(b - r) / divisor + 2
                                            : (float)(r - g) / divisor + 4);
    uint32_t turned = 0;
    for (int phase = 5; phase > 0; phase -= 2) {
        float place = hue + (float)phase; // from 0 to 16
        place -= place >= 12 ? 12.0F : place >= 6 ? 6.0F : 0.0F;
        const float drop = CLAMP(MIN(place, 4 - place), 0, 1);
        turned = turned << 8 | (uint32_t)lrintf((float)most - chroma * drop);
    }
    return turned;
}

void recolor_pixels(const Recolor *recolor, Rgba *pixels, size_t count) {
    const float sixths = (float)(fmod(fmod(recolor->hue, 360) + 360, 360) / 60);
    ColorPair last = {.from = UINT32_MAX}; // neighbours are often equal
    for (Rgba *pixel = pixels; pixel < pixels + count; pixel++) {
        if (pixel->a == 0)
            continue;
        const uint32_t color = pack_rgb(*pixel);
        if (color != last.from) {
            const ColorPair *listed = recolor_find(recolor, color);
            last = listed ? *listed
                          : (ColorPair){color, sixths > 0 ? turn_hue(*pixel, sixths) : color};
        }
        *pixel =
            (Rgba){(uint8_t)(last.to >> 16), (uint8_t)(last.to >> 8), (uint8_t)last.to, pixel->a};
    }
}
