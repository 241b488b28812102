// Shorthand for the sums that every picture is made of.
#ifndef TOOLS_ART_KIT_MATH_H
#define TOOLS_ART_KIT_MATH_H

#include "common/array.h"

#include <cglm/struct.h>
#include <stdint.h>

#define TURN (2 * GLM_PIf)
#define V2(x, y) ((vec2s){{x, y}})
#define V3(x, y, z) ((vec3s){{x, y, z}})

// From 0xRRGGBB.
static inline vec3s hex(uint32_t rgb) {
    return glms_vec3_divs(V3(rgb >> 16, rgb >> 8 & 0xff, rgb & 0xff), 255);
}

static inline vec3s mix(vec3s from, vec3s to, float share) {
    return glms_vec3_lerpc(from, to, share);
}

static inline vec3s times(vec3s vector, float factor) {
    return glms_vec3_scale(vector, factor);
}

static inline vec3s along(vec3s start, vec3s direction, float distance) {
    return glms_vec3_add(start, times(direction, distance));
}

// Smoothly from 0 at `from` to 1 at `to`, which may be the lesser.
static inline float ease(float from, float to, float value) {
    return glm_smoothstep(from, to, value);
}

static inline float fraction(float value) {
    return value - floorf(value);
}

// A sine of so many turns.
static inline float wave(float turns) {
    return sinf(turns * TURN);
}

// 1 at no distance, and about a third at `radius`.
static inline float bell(float distance, float radius) {
    return expf(-distance * distance / (radius * radius));
}

static inline float distance_to_line(vec2s point, vec2s from, vec2s to) {
    const vec2s run = glms_vec2_sub(to, from);
    const float share = glms_vec2_dot(glms_vec2_sub(point, from), run) /
                        fmaxf(glms_vec2_norm2(run), GLM_FLT_EPSILON);
    return glms_vec2_distance(point, glms_vec2_lerp(from, to, glm_clamp_zo(share)));
}

// Through evenly spaced colours as `value` goes from 0 to 1.
static inline vec3s gradient(const uint32_t *colors, size_t count, float value) {
    const float place = glm_clamp_zo(value) * (float)(count - 1);
    const size_t low = MIN((size_t)place, count - 2);
    return mix(hex(colors[low]), hex(colors[low + 1]), place - (float)low);
}

#define GRADIENT(colors, value) gradient(colors, COUNT_OF(colors), value)

#endif
