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

// Returns the red, green and blue that the lights add at a point.
static inline Float4 lights_at(const FrameLights *lights, const float point[3]) {
    Float4 sum = {0};
    for (size_t i = 0; i < lights->groups.count; i++) {
        const LightGroup *group = &lights->groups.items[i];
        const Float4 x = group->x - point[0], y = group->y - point[1], z = group->z - point[2];
        const Float4 falloff =
            float4_max(1 - float4_sqrt(x * x + y * y + z * z) * group->inverse_radius, 0);
        sum += (group->colors[0] * falloff[0] + group->colors[1] * falloff[1]) +
               (group->colors[2] * falloff[2] + group->colors[3] * falloff[3]);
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
        const Float4 x = group->x - center.x, y = group->y - center.y, z = group->z - center.z;
        const Float4 distance = float4_sqrt(x * x + y * y + z * z) - radius;
        mask |= mask4_bits((distance * group->inverse_radius < 1) & (group->inverse_radius > 0))
                << i * LANES % LIGHT_MASK_BITS;
    }
    return mask;
}

#endif
