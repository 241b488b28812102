// What is behind a wisp_renderer.
#ifndef RENDERER_RENDERER_H
#define RENDERER_RENDERER_H

#include "renderer/arguments.h"
#include "renderer/back/pass.h"
#include "renderer/front/scene.h"

struct wisp_renderer {
    RenderBackend backend;
    Atlas atlas;
    wisp_options options;
    wisp_stats stats;
    UploadBudget uploaded_bytes; // of this frame's
    bool are_pages_fitted;       // the pages are as many as the sprites and the spare room need
    bool has_drawn_2d;           // since the last frame was prepared

    bool has_frame;
    bool is_mid_frame; // its blended sprites, which come last, are not drawn yet
    wisp_view view;    // of the prepared frame
    Camera camera;
    FrameLighting lighting;
    DrawStates draw_states;
    SpriteScene scene;
    QuadList screen;
};

static inline PassView frame_pass(const wisp_renderer *renderer) {
    return (PassView){&renderer->view, &renderer->camera, renderer->options.texture_mode,
                      &renderer->lighting};
}

static inline bool frame_has_shadows(const wisp_renderer *renderer) {
    const FrameLighting *lighting = &renderer->lighting;
    return lighting->casters.into_sun.quads.count > 0 || lighting->lights.cube_count > 0;
}

static inline wisp_status first_error(wisp_status first, wisp_status second) {
    return first != WISP_OK ? first : second;
}

static inline const wisp_host *renderer_host(const wisp_renderer *renderer) {
    return library_host(renderer->atlas.library);
}

// The PublicCall of the function that this stands in.
#define THIS_CALL(renderer) ((PublicCall){renderer_host(renderer), __func__})

static inline bool check_frame(PublicCall call, const wisp_renderer *renderer) {
    return CHECK_ARGUMENT(call, renderer->has_frame, "renderer has no prepared frame");
}

// Syncs as far as the frame's allowance goes. What finds no room is logged, and the rest is drawn.
wisp_status sync_for_frame(wisp_renderer *renderer);
// Those that these entities are the first to wear.
void compose_skins(wisp_renderer *renderer, const wisp_entity *entities, size_t count);
// Both of those.
wisp_status sync_for_entities(wisp_renderer *renderer, const wisp_entity *entities, size_t count);

#endif
