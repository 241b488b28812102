// A frame's dynamic lights, and the light that falls on a sprite.
#ifndef RENDERER_FRONT_LIGHTS_H
#define RENDERER_FRONT_LIGHTS_H

#include "renderer/front/camera.h"
#include "renderer/front/sort.h"
#include "sprites/atlas/atlas.h"

// shaders/lighting.glsl has the same number.
enum { MOST_SHADED_LIGHTS = 64 };

typedef struct Lights {
    // First those with a cube, then the others whose reach is in view, then the rest; each kind
    // nearest first.
    ARRAY(wisp_light) all;
    uint32_t cube_count;
    uint32_t shaded_count; // that the world's shader gets, those with a cube included
    ARRAY(wisp_light) unsorted;
    SortList order, scratch;
} Lights;

// What the front end works from.
typedef struct SceneInput {
    const Atlas *atlas;
    const wisp_options *options;
    const wisp_view *view;
    const Camera *camera;
    const wisp_entity *entities;
    size_t entity_count;
    const Lights *lights; // null while they are being gathered, and for casters
} SceneInput;

// The view's, and those that entities carry. False, with none, when memory runs out.
bool lights_gather(Lights *lights, const SceneInput *input);
void lights_free(Lights *lights);

// What the lights from `first` on add at a point.
vec3s lights_at(const Lights *lights, size_t first, vec3s point);
vec3s map_light_of(const wisp_view *view, const wisp_entity *entity);

#endif
