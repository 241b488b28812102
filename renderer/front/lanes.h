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

// These give `limit` for NaN.
static inline Lanes lanes_at_least(Lanes lanes, float limit) {
#ifdef __SSE2__
    return _mm_max_ps(lanes, _mm_set1_ps(limit));
#else
    return (Lanes){fmaxf(lanes[0], limit), fmaxf(lanes[1], limit), fmaxf(lanes[2], limit),
                   fmaxf(lanes[3], limit)};
#endif
}

static inline Lanes lanes_at_most(Lanes lanes, float limit) {
#ifdef __SSE2__
    return _mm_min_ps(lanes, _mm_set1_ps(limit));
#else
    return -lanes_at_least(-lanes, -limit);
#endif
}

static inline Lanes lanes_of(const float xyz[3], float w) {
    return (Lanes){xyz[0], xyz[1], xyz[2], w};
}

#endif
