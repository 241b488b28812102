// llvmpipe builds a shader again, for a tenth of a second or more, when a side of a texture that it
// reads becomes a power of two or stops being one. So if a texture's size changes in play, each
// side is either always a power of two or never one.
#ifndef RENDERER_BACK_TEXTURE_SIDES_H
#define RENDERER_BACK_TEXTURE_SIDES_H

#include "common/array.h"
#include "common/library_names.h"

#include <stdbool.h>
#include <stdint.h>

static inline bool is_power_of_two(int32_t side) {
    return (side & (side - 1)) == 0;
}

static inline int32_t power_of_two_at_least(int32_t side) {
    int32_t power = 1;
    while (power < side)
        power *= 2;
    return power;
}

// Returns the side that a texture must grow to, to cover `needed` pixels. It is no power of two,
// unless `max_side` leaves no choice.
static inline int32_t covering_side(int32_t present, int32_t needed, int32_t max_side) {
    const int32_t side = MAX(present, MAX(needed, 1));
    return is_power_of_two(side) && side < max_side ? MAX(side + 1, 3) : side;
}

#endif
