// Changes the colours of an image, for a skin that is a palette swap.
#ifndef SPRITES_DATA_RECOLOR_H
#define SPRITES_DATA_RECOLOR_H

#include "common/hash.h"
#include "common/library_names.h"
#include "common/rgba.h"

enum { MAX_COLOR_PAIRS = 256 };

// Both are 0xRRGGBB.
typedef struct ColorPair {
    uint32_t from, to;
} ColorPair;

// A zeroed one changes nothing.
typedef struct Recolor {
    ColorPair pairs[MAX_COLOR_PAIRS]; // sorted by `from`
    uint32_t pair_count;
    double hue; // in degrees; it turns the colours that no pair lists
} Recolor;

// Replaces any earlier pair of the same `from`. Returns false if there is no room.
bool recolor_add_pair(Recolor *recolor, ColorPair pair);

// Returns null if no pair has that `from`.
const ColorPair *recolor_find(const Recolor *recolor, uint32_t color);

static inline uint32_t pack_rgb(Rgba color) {
    return (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
}

static inline bool recolor_is_empty(const Recolor *recolor) {
    return recolor->pair_count == 0 && recolor->hue == 0;
}

// An empty one leaves the hash as it is.
Hash recolor_hash(Hash hash, const Recolor *recolor);
// The pixels have straight alpha, which stays as it is.
void recolor_pixels(const Recolor *recolor, Rgba *pixels, size_t count);

#endif
