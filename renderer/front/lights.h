// Collects a frame's dynamic lights, and chooses those that get shadow maps.
#ifndef RENDERER_FRONT_LIGHTS_H
#define RENDERER_FRONT_LIGHTS_H

#include "renderer/front/scene_input.h"

// Fills the list with the view's lights and those that entities carry. Returns false if memory runs
// out.
bool lights_gather(FrameLights *lights, const SceneInput *input);
void lights_free(FrameLights *lights);

#endif
