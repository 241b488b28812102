// A frame's dynamic lights, and the sum of their light at a point.
#ifndef RENDERER_FRONT_FRAME_LIGHTS_H
#define RENDERER_FRONT_FRAME_LIGHTS_H

#include "renderer/front/camera.h"
#include "renderer/front/sort.h"

#include <wisp/sprite.h>

// This must equal MAX_LIGHTS in shaders/lighting.glsl.
enum { MAX_SHADER_LIGHTS = 64 };

// Four lights, one in each SIMD lane. An unused lane is all zero.
typedef struct LightGroup {
    Float4 x, y, z, inverse_radius;
    Float4 colors[LANES]; // the red, green and blue of each light
} LightGroup;

typedef struct FrameLights {
    // The lights that have a shadow cube map come first, then the others that reach into the view,
    // and then the rest. Each group is sorted nearest first.
    ARRAY(wisp_light) all;
    size_t in_view_count;
    uint32_t cube_count;
    uint32_t shader_count; // how many of the first lights the shaders get
    // `all` in groups of four.
    ARRAY(LightGroup) groups;
    ARRAY(wisp_light) unsorted;
    SortList order, scratch;
} FrameLights;

static inline Float4 distances_to(const LightGroup *group, const float point[3]) {
    const Float4 x = float4_sub(group->x, float4_all(point[0]));
    const Float4 y = float4_sub(group->y, float4_all(point[1]));
    const Float4 z = float4_sub(group->z, float4_all(point[2]));
    return float4_sqrt(
        float4_add(float4_add(float4_mul(x, x), float4_mul(y, y)), float4_mul(z, z)));
}

// Returns the red, green and blue that the lights add at a point.
static inline Float4 lights_at(const FrameLights *lights, const float point[3]) {
    Float4 sum = float4_all(0);
    for (size_t i = 0; i < lights->groups.count; i++) {
        const LightGroup *group = &lights->groups.items[i];
        const Float4 reach = float4_mul(distances_to(group, point), group->inverse_radius);
        const Float4 falloff = float4_max(float4_sub(float4_all(1), reach), 0);
        const Float4 of_three =
            float4_combine(group->colors, LANE(falloff, 0), LANE(falloff, 1), LANE(falloff, 2));
        sum =
            float4_add(sum, float4_add(of_three, float4_scale(group->colors[3], LANE(falloff, 3))));
    }
    return sum;
}

enum { LIGHT_MASK_BITS = 12 };

// Returns a mask of the lights that reach a sphere, so that the vertex shader can skip the others.
// Light i sets bit i % LIGHT_MASK_BITS.
static inline uint32_t lights_near(const FrameLights *lights, vec3s center, float radius) {
    uint32_t mask = 0;
    for (size_t i = 0; i < lights->groups.count; i++) {
        const LightGroup *group = &lights->groups.items[i];
        const Float4 gap = float4_sub(distances_to(group, center.raw), float4_all(radius));
        const uint32_t missing =
            lanes_at_least(float4_mul(gap, group->inverse_radius), float4_all(1)) |
            lanes_at_least(float4_all(0), group->inverse_radius);
        mask |= (ALL_LANES & ~missing) << i * LANES % LIGHT_MASK_BITS;
    }
    return mask;
}

#endif
