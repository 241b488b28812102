// The front end turns the host's entities into batches of quads, and never calls OpenGL.
//
// For each frame, draw_state.c summarizes every sprite, lights.c collects the lights, and casters.c
// builds the quads for the shadow maps. This module then culls the entities and sorts them:
// cut-outs by state and near to far, and blended sprites far to near. quad_builder.c animates and
// lights them in that order and writes the quads, which the back end draws. screen.c does the same
// for 2D pictures.
#ifndef RENDERER_FRONT_SCENE_H
#define RENDERER_FRONT_SCENE_H

#include "renderer/front/quad_jobs.h"

// The lists keep their memory from frame to frame, so that a steady frame allocates nothing.
typedef struct SpriteScene {
    SortList cutout_order, blended_order, sort_scratch;
    QuadList cutouts, blended;
    JobLists job_lists;
} SpriteScene;

// Returns false, and leaves the scene empty, if memory runs out.
bool scene_build(SpriteScene *scene, const SceneInput *input, bool has_shadows);
void scene_free(SpriteScene *scene);

#endif
