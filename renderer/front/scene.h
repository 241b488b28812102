// The front end for sprites in the world: cull, animate, sort and batch. No OpenGL.
#ifndef RENDERER_FRONT_SCENE_H
#define RENDERER_FRONT_SCENE_H

#include "renderer/front/camera.h"
#include "renderer/front/quads.h"
#include "renderer/front/sort.h"

// An entity in view, and what it shows now.
typedef struct Sighting {
    const wisp_entity *entity;
    Drawable drawable;
    Cell cell, next_cell;
    float fade; // the next cell's share; 0 without a crossfade
    float depth;
    wisp_filter filter;
} Sighting;

// Kept from frame to frame, so that a steady frame allocates nothing.
typedef struct Scene {
    ARRAY(Sighting) sightings;
    SortList cutout_order, blended_order, sort_scratch;
    QuadList cutouts, blended;
} Scene;

typedef struct SceneInput {
    const Atlas *atlas;
    const wisp_options *options;
    const wisp_view *view;
    const Camera *camera;
    const wisp_entity *entities;
    size_t entity_count;
} SceneInput;

// False when memory runs out; the scene is then empty.
bool scene_build(Scene *scene, const SceneInput *input);
void scene_clear(Scene *scene);
void scene_free(Scene *scene);

#endif
