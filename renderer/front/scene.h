// The front end turns the host's entities into batches of quads, and never calls OpenGL.
//
// sprite_states.c describes each sprite to the vertex shader when it changes. For each frame,
// lights.c collects the lights, and casters.c lists the sprites for the shadow maps. gather.c culls
// and lights the entities, set_gather.c does so for the sets, and this module sorts them: cut-outs
// by state and near to far, and blended sprites far to near. The vertex shader then animates and
// turns them. screen.c makes the quads of 2D pictures.
#ifndef RENDERER_FRONT_SCENE_H
#define RENDERER_FRONT_SCENE_H

#include "renderer/front/gather.h"

// The lists keep their memory from frame to frame, so that a steady frame allocates nothing.
typedef struct SpriteScene {
    GatheredSprites gathered;
    SortList scratch[2];
    BatchList cutouts, blended;
    size_t sprite_count; // in view
} SpriteScene;

// Returns false if memory runs out.
bool scene_build(SpriteScene *scene, const SceneInput *input, bool has_shadows);
void scene_free(SpriteScene *scene);

#endif
