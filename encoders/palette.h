// Choosing up to 256 colours for an image, and matching its pixels to them.
#ifndef ENCODERS_PALETTE_H
#define ENCODERS_PALETTE_H

#include "common/rgba.h"

#include <stdbool.h>
#include <stddef.h>

enum { PALETTE_SIZE = 256, MATCH_CACHE_SIZE = 4096 };

// To use a fixed palette, set `colors` and `count`, and zero the rest.
typedef struct ColorMatcher {
    Rgba colors[PALETTE_SIZE];
    uint32_t count;
    int largest_change; // in one channel, between any pixel so far and its match
    // Recent results. A key is a colour as 0x1RRGGBB, so that zero marks an unused entry.
    uint32_t cached_keys[MATCH_CACHE_SIZE];
    uint8_t cached_matches[MATCH_CACHE_SIZE];
} ColorMatcher;

static inline bool counts_as_clear(Rgba pixel) {
    return pixel.a < 128;
}

// Chooses up to `max_colors` for the pixels that do not count as clear. If they have few enough
// colours, the palette has each of them exactly. Returns false when memory runs out.
bool color_matcher_choose_palette(ColorMatcher *matcher, const Rgba *pixels, size_t count,
                                  uint32_t max_colors);
// Returns the index of the nearest colour, and ignores alpha.
uint8_t color_matcher_nearest(ColorMatcher *matcher, Rgba pixel);

#endif
