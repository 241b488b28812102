// Choosing up to 255 colours for an image, and matching its pixels to them.
#ifndef ENCODERS_PALETTE_H
#define ENCODERS_PALETTE_H

#include "common/rgba.h"

#include <stdbool.h>
#include <stddef.h>

enum { MOST_MATCHED_COLORS = 255, REMEMBERED_MATCHES = 4096 };

// Set `colors` and `count`, and zero the rest.
typedef struct Matcher {
    Rgba colors[MOST_MATCHED_COLORS];
    uint32_t count;
    uint32_t remembered[REMEMBERED_MATCHES]; // a colour above 1 + its match
} Matcher;

static inline bool counts_as_clear(Rgba pixel) {
    return pixel.a < 128;
}

// From the pixels that do not count as clear. They are all there if there are few enough.
// False when memory runs out.
bool matcher_choose(Matcher *matcher, const Rgba *pixels, size_t count);
uint8_t matcher_nearest(Matcher *matcher, Rgba pixel);

#endif
