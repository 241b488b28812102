// What is behind a wisp_renderer.
#ifndef RENDERER_RENDERER_H
#define RENDERER_RENDERER_H

#include "renderer/back/backend.h"
#include "renderer/front/scene.h"

struct wisp_renderer {
    Backend backend;
    Atlas atlas;
    wisp_options options;
    wisp_stats stats;

    bool has_frame;
    wisp_view view; // of the prepared frame
    Camera camera;
    Scene scene;
    QuadList screen;
};

static inline PassView frame_pass(const wisp_renderer *renderer) {
    return (PassView){&renderer->view, &renderer->camera, renderer->options.texture_mode};
}

#endif
