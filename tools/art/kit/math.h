// Short names for the arithmetic that every picture uses.
#ifndef TOOLS_ART_KIT_MATH_H
#define TOOLS_ART_KIT_MATH_H

#include "common/array.h"

#include <cglm/struct.h>
#include <stdint.h>

#define TURN (2 * GLM_PIf)
#define V2(x, y) ((vec2s){{x, y}})
#define V3(x, y, z) ((vec3s){{x, y, z}})

// Converts 0xRRGGBB to a colour from 0 to 1.
static inline vec3s hex(uint32_t rgb) {
    return glms_vec3_divs(V3(rgb >> 16, rgb >> 8 & 0xff, rgb & 0xff), 255);
}

static inline vec3s mix(vec3s from, vec3s to, float fraction) {
    return glms_vec3_lerpc(from, to, fraction);
}

static inline vec3s times(vec3s vector, float factor) {
    return glms_vec3_scale(vector, factor);
}

static inline vec3s add_scaled(vec3s start, vec3s direction, float distance) {
    return glms_vec3_add(start, times(direction, distance));
}

// Goes smoothly from 0 at `from` to 1 at `to`. `to` may be less than `from`.
static inline float smoothstep(float from, float to, float value) {
    return glm_smoothstep(from, to, value);
}

static inline float fract(float value) {
    return value - floorf(value);
}

// The sine of an angle that is given in whole turns.
static inline float sin_turns(float turns) {
    return sinf(turns * TURN);
}

// Returns 1 at a distance of 0, and 1/e at `radius`.
static inline float gaussian(float distance, float radius) {
    return expf(-distance * distance / (radius * radius));
}

static inline float distance_to_line(vec2s point, vec2s from, vec2s to) {
    const vec2s run = glms_vec2_sub(to, from);
    const float fraction = glms_vec2_dot(glms_vec2_sub(point, from), run) /
                           fmaxf(glms_vec2_norm2(run), GLM_FLT_EPSILON);
    return glms_vec2_distance(point, glms_vec2_lerp(from, to, glm_clamp_zo(fraction)));
}

// Interpolates through evenly spaced colours as `value` goes from 0 to 1.
static inline vec3s gradient(const uint32_t *colors, size_t count, float value) {
    const float place = glm_clamp_zo(value) * (float)(count - 1);
    const size_t low = MIN((size_t)place, count - 2);
    return mix(hex(colors[low]), hex(colors[low + 1]), place - (float)low);
}

#define GRADIENT(colors, value) gradient(colors, COUNT_OF(colors), value)

#endif
