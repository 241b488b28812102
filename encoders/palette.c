#include "encoders/palette.h"

#include "common/array.h"

#include <stdlib.h>

// A set of pixels that will share one colour of the palette.
typedef struct ColorBox {
    Rgba *pixels;
    size_t count;
    int channel, mean; // the channel in which the pixels differ most, and its mean
    double error;      // that channel's sum of squared differences from its mean
} ColorBox;

static int channel_of(Rgba pixel, int channel) {
    return channel == 0 ? pixel.r : channel == 1 ? pixel.g : pixel.b;
}

static ColorBox measure(Rgba *pixels, size_t count) {
    ColorBox box = {.pixels = pixels, .count = count};
    for (int channel = 0; channel < 3; channel++) {
        uint64_t sum = 0, squares = 0;
        for (size_t i = 0; i < count; i++) {
            const uint64_t value = (uint64_t)channel_of(pixels[i], channel);
            sum += value;
            squares += value * value;
        }
        const uint64_t mean = sum / count;
        const double error = (double)(squares + count * mean * mean - 2 * mean * sum);
        if (error > box.error)
            box = (ColorBox){pixels, count, channel, (int)mean, error};
    }
    return box;
}

// Keeps the pixels up to the mean in the box, and returns a box of the others.
static ColorBox split(ColorBox *box) {
    size_t low = 0;
    for (size_t i = 0; i < box->count; i++) {
        const Rgba pixel = box->pixels[i];
        if (channel_of(pixel, box->channel) <= box->mean) {
            box->pixels[i] = box->pixels[low];
            box->pixels[low++] = pixel;
        }
    }
    const ColorBox high = measure(box->pixels + low, box->count - low);
    *box = measure(box->pixels, low);
    return high;
}

static Rgba mean_of(const ColorBox *box) {
    uint64_t sums[3] = {box->count / 2, box->count / 2, box->count / 2};
    for (size_t i = 0; i < 3 * box->count; i++)
        sums[i % 3] += (uint64_t)channel_of(box->pixels[i / 3], (int)(i % 3));
    const size_t count = MAX(box->count, 1);
    return (Rgba){(uint8_t)(sums[0] / count), (uint8_t)(sums[1] / count),
                  (uint8_t)(sums[2] / count), 255};
}

// A variant of median cut: splits the box with the largest error, until each box has one colour or
// the palette is full.
bool color_matcher_choose_palette(ColorMatcher *matcher, const Rgba *pixels, size_t count,
                                  uint32_t max_colors) {
    Rgba *opaque = calloc(count + 1, sizeof *opaque);
    if (!opaque)
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!counts_as_clear(pixels[i]))
            opaque[kept++] = pixels[i];
    ColorBox boxes[PALETTE_SIZE] = {measure(opaque, MAX(kept, 1))};
    *matcher = (ColorMatcher){.count = 1};
    while (matcher->count < max_colors) {
        ColorBox *worst = boxes;
        for (ColorBox *box = boxes; box < boxes + matcher->count; box++)
            worst = box->error > worst->error ? box : worst;
        if (worst->error == 0)
            break;
        boxes[matcher->count++] = split(worst);
    }
    for (uint32_t i = 0; i < matcher->count; i++)
        matcher->colors[i] = mean_of(&boxes[i]);
    free(opaque);
    return true;
}

static uint8_t search_palette(const ColorMatcher *matcher, Rgba pixel) {
    uint32_t nearest = 0;
    int min = INT32_MAX;
    for (uint32_t i = 0; i < matcher->count; i++) {
        const Rgba color = matcher->colors[i];
        const int red = color.r - pixel.r, green = color.g - pixel.g, blue = color.b - pixel.b;
        // The weights approximate the eye's sensitivity to each channel.
        const int distance = 3 * red * red + 4 * green * green + 2 * blue * blue;
        nearest = distance < min ? i : nearest;
        min = MIN(min, distance);
    }
    return (uint8_t)nearest;
}

uint8_t color_matcher_nearest(ColorMatcher *matcher, Rgba pixel) {
    const uint32_t key = 1U << 24 | (uint32_t)pixel.r << 16 | (uint32_t)pixel.g << 8 | pixel.b;
    const uint32_t slot = (key * 0x9e3779b9U >> 16) % MATCH_CACHE_SIZE;
    if (matcher->cached_keys[slot] != key) {
        matcher->cached_keys[slot] = key;
        matcher->cached_matches[slot] = search_palette(matcher, pixel);
        const Rgba match = matcher->colors[matcher->cached_matches[slot]];
        const int change =
            MAX(abs(match.r - pixel.r), MAX(abs(match.g - pixel.g), abs(match.b - pixel.b)));
        matcher->largest_change = MAX(matcher->largest_change, change);
    }
    return matcher->cached_matches[slot];
}
