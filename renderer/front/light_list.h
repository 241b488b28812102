// A frame's dynamic lights, and the sum of their light at a point.
#ifndef RENDERER_FRONT_LIGHT_LIST_H
#define RENDERER_FRONT_LIGHT_LIST_H

#include "renderer/front/float4.h"
#include "renderer/front/sort.h"

#include <wisp/sprite.h>

// shaders/lighting.glsl has the same number.
enum { MAX_SHADER_LIGHTS = 64 };

// Four lights side by side. A lane without one is all zero.
typedef struct LightGroup {
    Float4 x, y, z, inverse_radius;
    Float4 colors[LANES]; // one for each light
} LightGroup;

typedef struct LightList {
    // First those with a cube, then the others whose reach is in view, then the rest; each kind
    // nearest first.
    ARRAY(wisp_light) all;
    uint32_t cube_count;
    uint32_t shader_count;    // that the world's shader gets, those with a cube included
    ARRAY(LightGroup) groups; // of `all`; those with a cube share no group with the others
    size_t cube_groups;
    ARRAY(wisp_light) unsorted;
    SortList order, scratch;
} LightList;

// The red, green and blue that the lights add at a point.
static inline Float4 lights_at(const LightList *lights, bool with_cubes, const float point[3]) {
    Float4 sum = {0};
    for (size_t i = with_cubes ? 0 : lights->cube_groups; i < lights->groups.count; i++) {
        const LightGroup *group = &lights->groups.items[i];
        const Float4 x = group->x - point[0], y = group->y - point[1], z = group->z - point[2];
        const Float4 falloff =
            float4_max(1 - float4_sqrt(x * x + y * y + z * z) * group->inverse_radius, 0);
        sum += (group->colors[0] * falloff[0] + group->colors[1] * falloff[1]) +
               (group->colors[2] * falloff[2] + group->colors[3] * falloff[3]);
    }
    return sum;
}

#endif
