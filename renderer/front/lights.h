// A frame's dynamic lights, and the light that falls on a sprite.
#ifndef RENDERER_FRONT_LIGHTS_H
#define RENDERER_FRONT_LIGHTS_H

#include "renderer/front/scene_input.h"

// The view's, and those that entities carry. False when memory runs out.
bool lights_gather(LightList *lights, const SceneInput *input);
void lights_free(LightList *lights);

#endif
