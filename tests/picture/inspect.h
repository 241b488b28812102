// Gives tests the renderer's internals without its OpenGL loader, which would clash with their own.
#ifndef TESTS_PICTURE_INSPECT_H
#define TESTS_PICTURE_INSPECT_H

#include "renderer/front/scene.h"

const Atlas *renderer_atlas(const wisp_renderer *renderer);
const SpriteScene *renderer_scene(const wisp_renderer *renderer);

#endif
