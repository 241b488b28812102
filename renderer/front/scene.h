// The front end for sprites in the world: cull, animate, light, sort and batch. No OpenGL.
#ifndef RENDERER_FRONT_SCENE_H
#define RENDERER_FRONT_SCENE_H

#include "renderer/front/quad_jobs.h"

// Kept from frame to frame, so that a steady frame allocates nothing.
typedef struct SpriteScene {
    SortList cutout_order, blended_order, sort_scratch;
    QuadList cutouts, blended;
    JobLists job_lists;
} SpriteScene;

// False when memory runs out; the scene is then empty.
bool scene_build(SpriteScene *scene, const SceneInput *input, bool has_shadows);
void scene_free(SpriteScene *scene);

#endif
