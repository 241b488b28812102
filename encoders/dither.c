#include "encoders/dither.h"

#include "common/array.h"

#include <stdlib.h>

enum { MOST_SAMPLES = 1 << 16 };
// The nearest colour is looked up once for each cell of a grid with this many bits a channel.
enum { CELL_BITS = 6, DROPPED_BITS = 8 - CELL_BITS };

static const uint8_t BAYER[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};

// Chooses the palette from an even sample of the pixels.
static bool choose_palette(ColorMatcher *matcher, const EncodedImage *image, uint32_t max_colors) {
    const size_t count = (size_t)image->width * image->height;
    size_t visible = 0, kept = 0;
    for (size_t i = 0; i < count; i++)
        visible += !counts_as_clear(image->pixels[i]);
    Rgba *samples = calloc(MOST_SAMPLES, sizeof *samples);
    if (!samples)
        return false;
    for (size_t i = 0, seen = 0; i < count; i++)
        if (!counts_as_clear(image->pixels[i]) &&
            (uint64_t)seen++ * MOST_SAMPLES >= (uint64_t)kept * visible)
            samples[kept++] = image->pixels[i];
    const bool chosen = color_matcher_choose_palette(matcher, samples, kept, max_colors);
    free(samples);
    return chosen;
}

// A cell holds 1 + the index of the colour nearest to the first pixel that fell in it, or 0.
static uint8_t nearest(ColorMatcher *matcher, uint16_t *cells, Rgba pixel) {
    uint16_t *cell = &cells[(pixel.r >> DROPPED_BITS) << 2 * CELL_BITS |
                            (pixel.g >> DROPPED_BITS) << CELL_BITS | pixel.b >> DROPPED_BITS];
    if (!*cell)
        *cell = 1 + color_matcher_nearest(matcher, pixel);
    return (uint8_t)(*cell - 1);
}

// A value that lies on the far side of `value` from `from`.
static uint8_t beyond(int value, int from) {
    return (uint8_t)CLAMP(value + 3 * (value - from), 0, 255);
}

static uint8_t dither_pixel(ColorMatcher *matcher, uint16_t *cells, Rgba pixel, int threshold) {
    const uint8_t first = nearest(matcher, cells, pixel);
    const Rgba a = matcher->colors[first];
    const uint8_t second =
        nearest(matcher, cells,
                (Rgba){beyond(pixel.r, a.r), beyond(pixel.g, a.g), beyond(pixel.b, a.b), 255});
    const Rgba b = matcher->colors[second];
    const int red = b.r - a.r, green = b.g - a.g, blue = b.b - a.b;
    // The second colour's share of the mix is along / length.
    const int along = (pixel.r - a.r) * red + (pixel.g - a.g) * green + (pixel.b - a.b) * blue;
    const int length = red * red + green * green + blue * blue;
    // Two neighbours may find the same pair in opposite order, and must still share one pattern.
    const int level = first < second ? threshold : 15 - threshold;
    return 32 * along > (2 * level + 1) * length ? second : first;
}

bool dither_image(ColorMatcher *matcher, const EncodedImage *image, uint32_t max_colors,
                  uint8_t *indexes) {
    uint16_t *cells = calloc((size_t)1 << 3 * CELL_BITS, sizeof *cells);
    const bool has_memory = cells && choose_palette(matcher, image, max_colors);
    for (int32_t y = 0; has_memory && y < image->height; y++) {
        for (int32_t x = 0; x < image->width; x++) {
            const size_t i = (size_t)y * image->width + x;
            if (!counts_as_clear(image->pixels[i]))
                indexes[i] = dither_pixel(matcher, cells, image->pixels[i],
                                          BAYER[(image->y + y) % 4][(image->x + x) % 4]);
        }
    }
    free(cells);
    return has_memory;
}
