// Four floats that are worked on together. With GCC's vector types the compiler uses SSE2 or NEON,
// which every x86-64 and AArch64 processor has, so nothing is chosen at run time. Without them the
// same functions work on an array, and give the same results.
#ifndef RENDERER_FRONT_FLOAT4_H
#define RENDERER_FRONT_FLOAT4_H

#include "common/compiler.h"
#include "common/library_names.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { LANES = 4, ALL_LANES = (1 << LANES) - 1 };

#if HAS_GNU_EXTENSIONS
typedef float Float4 __attribute__((vector_size(LANES * sizeof(float))));
#define LANE(vector, index) ((vector)[index])
#define FLOAT4(x, y, z, w) ((Float4){x, y, z, w})
#define EACH_LANE(a, operator, b) ((a) operator(b))
#else
typedef struct Float4 {
    float lanes[LANES];
} Float4;
#define LANE(vector, index) ((vector).lanes[index])
#define FLOAT4(x, y, z, w) ((Float4){{x, y, z, w}})
#define EACH_LANE(a, operator, b)                                                                  \
    FLOAT4(LANE(a, 0) operator LANE(b, 0), LANE(a, 1) operator LANE(b, 1),                         \
           LANE(a, 2) operator LANE(b, 2), LANE(a, 3) operator LANE(b, 3))
#endif

#if HAS_GNU_EXTENSIONS && defined(__SSE2__)
#define HAS_SSE2 1
#include <emmintrin.h>
#else
#define HAS_SSE2 0
#endif

static inline Float4 float4_all(float value) {
    return FLOAT4(value, value, value, value);
}

static inline Float4 float4_of(const float xyz[3], float w) {
    return FLOAT4(xyz[0], xyz[1], xyz[2], w);
}

static inline Float4 float4_add(Float4 a, Float4 b) {
    return EACH_LANE(a, +, b);
}

static inline Float4 float4_sub(Float4 a, Float4 b) {
    return EACH_LANE(a, -, b);
}

static inline Float4 float4_mul(Float4 a, Float4 b) {
    return EACH_LANE(a, *, b);
}

static inline Float4 float4_scale(Float4 value, float factor) {
    return float4_mul(value, float4_all(factor));
}

// Returns rows[0] * x + rows[1] * y + rows[2] * z.
static inline Float4 float4_combine(const Float4 rows[3], float x, float y, float z) {
    return float4_add(float4_add(float4_scale(rows[0], x), float4_scale(rows[1], y)),
                      float4_scale(rows[2], z));
}

// Returns a bit for each lane in which a >= b. NaN gives none.
static inline uint32_t lanes_at_least(Float4 a, Float4 b) {
#if HAS_SSE2
    return (uint32_t)_mm_movemask_ps(_mm_cmpge_ps(a, b));
#else
    uint32_t bits = 0;
    for (int i = 0; i < LANES; i++)
        bits |= (uint32_t)(LANE(a, i) >= LANE(b, i)) << i;
    return bits;
#endif
}

static inline Float4 float4_sqrt(Float4 value) {
#if HAS_SSE2
    return _mm_sqrt_ps(value);
#else
    return FLOAT4(sqrtf(LANE(value, 0)), sqrtf(LANE(value, 1)), sqrtf(LANE(value, 2)),
                  sqrtf(LANE(value, 3)));
#endif
}

// float4_max and float4_min return `limit` in a lane that holds NaN.
static inline Float4 float4_max(Float4 value, float limit) {
#if HAS_SSE2
    return _mm_max_ps(value, _mm_set1_ps(limit));
#else
    for (int i = 0; i < LANES; i++)
        LANE(value, i) = LANE(value, i) > limit ? LANE(value, i) : limit;
    return value;
#endif
}

static inline Float4 float4_min(Float4 value, float limit) {
#if HAS_SSE2
    return _mm_min_ps(value, _mm_set1_ps(limit));
#else
    return float4_scale(float4_max(float4_scale(value, -1), -limit), -1);
#endif
}

static inline Float4 float4_abs(Float4 value) {
    return float4_add(float4_max(value, 0), float4_max(float4_scale(value, -1), 0));
}

// The bits of four floats, as integers.
typedef struct FloatBits {
    uint32_t lanes[LANES];
} FloatBits;

static inline FloatBits float4_bits(Float4 value) {
    FloatBits bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// A float of this size has no fraction, so adding it rounds a number under 2^22.
static const float ROUNDING_ADDEND = 0x1.8p23F;

static inline Float4 float4_round(Float4 value) {
    return float4_sub(float4_add(value, float4_all(ROUNDING_ADDEND)), float4_all(ROUNDING_ADDEND));
}

// Returns integers whose low 22 bits are those of the rounded values.
static inline FloatBits float4_round_to_bits(Float4 value) {
    return float4_bits(float4_add(value, float4_all(ROUNDING_ADDEND)));
}

#endif
