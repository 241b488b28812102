// A frame's dynamic lights, and the light that falls on a sprite.
#ifndef RENDERER_FRONT_LIGHTS_H
#define RENDERER_FRONT_LIGHTS_H

#include "renderer/front/looks.h"
#include "renderer/front/sort.h"

// shaders/lighting.glsl has the same number.
enum { MOST_SHADED_LIGHTS = 64 };

// Four lights side by side. A lane without one is all zero.
typedef struct LightGroup {
    Lanes x, y, z, per_radius;
    Lanes colors[LANES]; // one for each light
} LightGroup;

typedef struct Lights {
    // First those with a cube, then the others whose reach is in view, then the rest; each kind
    // nearest first.
    ARRAY(wisp_light) all;
    uint32_t cube_count;
    uint32_t shaded_count;    // that the world's shader gets, those with a cube included
    ARRAY(LightGroup) groups; // of `all`; those with a cube share no group with the others
    size_t cube_groups;
    ARRAY(wisp_light) unsorted;
    SortList order, scratch;
} Lights;

// The view's, and those that entities carry. False when memory runs out.
bool lights_gather(Lights *lights, const SceneInput *input);
void lights_free(Lights *lights);

// The red, green and blue that the lights add at a point.
static inline Lanes lights_at(const Lights *lights, bool with_cubes, const float point[3]) {
    Lanes sum = {0};
    for (size_t i = with_cubes ? 0 : lights->cube_groups; i < lights->groups.count; i++) {
        const LightGroup *group = &lights->groups.items[i];
        const Lanes x = group->x - point[0], y = group->y - point[1], z = group->z - point[2];
        const Lanes shares =
            lanes_at_least(1 - lanes_sqrt(x * x + y * y + z * z) * group->per_radius, 0);
        sum += (group->colors[0] * shares[0] + group->colors[1] * shares[1]) +
               (group->colors[2] * shares[2] + group->colors[3] * shares[3]);
    }
    return sum;
}

#endif
