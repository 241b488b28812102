// This file is compiled with the library's flags, and so with the library's OpenGL loader.
#include "tests/picture/inspect.h"

#include "renderer/renderer.h"

const Atlas *renderer_atlas(const wisp_renderer *renderer) {
    return &renderer->atlas;
}

const SpriteScene *renderer_scene(const wisp_renderer *renderer) {
    return &renderer->scene;
}
