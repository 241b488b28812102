// Choosing up to 255 colours for an image, and matching its pixels to them.
#ifndef ENCODERS_PALETTE_H
#define ENCODERS_PALETTE_H

#include "common/rgba.h"

#include <stdbool.h>
#include <stddef.h>

enum { MAX_PALETTE_COLORS = 255, MATCH_CACHE_SIZE = 4096 };

// To use a fixed palette, set `colors` and `count`, and zero the rest.
typedef struct ColorMatcher {
    Rgba colors[MAX_PALETTE_COLORS];
    uint32_t count;
    // Recent results. An entry has a colour in its top 24 bits, and its match plus 1 in the rest.
    uint32_t cache[MATCH_CACHE_SIZE];
} ColorMatcher;

static inline bool counts_as_clear(Rgba pixel) {
    return pixel.a < 128;
}

// Chooses a palette for the pixels that do not count as clear. If they have few enough colours, the
// palette has each of them exactly. Returns false when memory runs out.
bool color_matcher_choose_palette(ColorMatcher *matcher, const Rgba *pixels, size_t count);
// Returns the index of the nearest colour, and ignores alpha.
uint8_t color_matcher_nearest(ColorMatcher *matcher, Rgba pixel);

#endif
