// Four floats at once. The compiler turns the operators into SSE2 or NEON, which every x86-64 and
// AArch64 has, so nothing is chosen at run time; elsewhere they become plain code.
#ifndef RENDERER_FRONT_LANES_H
#define RENDERER_FRONT_LANES_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { LANES = 4 };

typedef float Lanes __attribute__((vector_size(LANES * sizeof(float))));
// What comparing them gives: all bits or none.
typedef int32_t LaneMask __attribute__((vector_size(LANES * sizeof(int32_t))));

static inline bool lanes_all(LaneMask mask) {
#ifdef __SSE2__
    return _mm_movemask_ps((Lanes)mask) == (1 << LANES) - 1;
#else
    return mask[0] & mask[1] & mask[2] & mask[3];
#endif
}

static inline Lanes lanes_sqrt(Lanes lanes) {
#ifdef __SSE2__
    return _mm_sqrt_ps(lanes);
#else
    return (Lanes){sqrtf(lanes[0]), sqrtf(lanes[1]), sqrtf(lanes[2]), sqrtf(lanes[3])};
#endif
}

// Those of `chosen` where the mask is set, and of `other` elsewhere.
static inline Lanes lanes_select(LaneMask mask, Lanes chosen, Lanes other) {
    return (Lanes)((mask & (LaneMask)chosen) | (~mask & (LaneMask)other));
}

// NaN becomes 0.
static inline Lanes lanes_at_least_0(Lanes lanes) {
    return (Lanes)((lanes > 0) & (LaneMask)lanes);
}

static inline Lanes lanes_at_most_1(Lanes lanes) {
    return lanes_select(lanes < 1, lanes, (Lanes){1, 1, 1, 1});
}

static inline Lanes lanes_of(const float xyz[3], float w) {
    return (Lanes){xyz[0], xyz[1], xyz[2], w};
}

#endif
