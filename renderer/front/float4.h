// A SIMD vector of four floats. The compiler turns its operators into SSE2 or NEON, which every
// x86-64 and AArch64 processor has, so nothing is chosen at run time. Other targets get scalar
// code.
#ifndef RENDERER_FRONT_FLOAT4_H
#define RENDERER_FRONT_FLOAT4_H

#include "common/library_names.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { LANES = 4 };

typedef float Float4 __attribute__((vector_size(LANES * sizeof(float))));
// The result of comparing two Float4s. Each lane has all of its bits set, or none.
typedef int32_t Mask4 __attribute__((vector_size(LANES * sizeof(int32_t))));

// Returns a bit for each lane that is set.
static inline uint32_t mask4_bits(Mask4 mask) {
#ifdef __SSE2__
    return (uint32_t)_mm_movemask_ps((Float4)mask);
#else
    return (uint32_t)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
}

static inline bool mask4_all(Mask4 mask) {
    return mask4_bits(mask) == (1 << LANES) - 1;
}

// Returns the bits of each float as an integer.
static inline Mask4 float4_bits(Float4 value) {
    return (Mask4)value;
}

static inline Float4 float4_abs(Float4 value) {
    return (Float4)(float4_bits(value) & INT32_MAX);
}

// A float of this size has no fraction, so adding it rounds a number under 2^22.
static const float ROUNDING_ADDEND = 0x1.8p23F;

static inline Float4 float4_round(Float4 value) {
    return (value + ROUNDING_ADDEND) - ROUNDING_ADDEND;
}

// Returns integers whose low 22 bits are those of the rounded values.
static inline Mask4 float4_round_to_bits(Float4 value) {
    return float4_bits(value + ROUNDING_ADDEND);
}

static inline Float4 float4_sqrt(Float4 value) {
#ifdef __SSE2__
    return _mm_sqrt_ps(value);
#else
    return (Float4){sqrtf(value[0]), sqrtf(value[1]), sqrtf(value[2]), sqrtf(value[3])};
#endif
}

// float4_max and float4_min return `limit` in a lane that holds NaN.
static inline Float4 float4_max(Float4 value, float limit) {
#ifdef __SSE2__
    return _mm_max_ps(value, _mm_set1_ps(limit));
#else
    return (Float4){fmaxf(value[0], limit), fmaxf(value[1], limit), fmaxf(value[2], limit),
                    fmaxf(value[3], limit)};
#endif
}

static inline Float4 float4_min(Float4 value, float limit) {
#ifdef __SSE2__
    return _mm_min_ps(value, _mm_set1_ps(limit));
#else
    return -float4_max(-value, -limit);
#endif
}

static inline Float4 float4_of(const float xyz[3], float w) {
    return (Float4){xyz[0], xyz[1], xyz[2], w};
}

#endif
