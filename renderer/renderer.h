// What is behind a wisp_renderer.
#ifndef RENDERER_RENDERER_H
#define RENDERER_RENDERER_H

#include "renderer/back/lighting.h"
#include "renderer/front/scene.h"
#include "renderer/reserved.h"

struct wisp_renderer {
    Backend backend;
    Atlas atlas;
    wisp_options options;
    wisp_stats stats;
    Allowance uploaded; // of this frame's
    bool is_fitted;     // the pages are as many as the sprites and the spare room need
    bool has_drawn_2d;  // since the last frame was prepared

    bool has_frame;
    bool is_mid_frame; // its blended sprites, which come last, are not drawn yet
    wisp_view view;    // of the prepared frame
    Camera camera;
    Lighting lighting;
    Looks looks;
    Scene scene;
    QuadList screen;
};

static inline PassView frame_pass(const wisp_renderer *renderer) {
    return (PassView){&renderer->view, &renderer->camera, renderer->options.texture_mode,
                      &renderer->lighting};
}

static inline bool frame_has_shadows(const wisp_renderer *renderer) {
    const Lighting *lighting = &renderer->lighting;
    return lighting->casters.into_sun.quads.count > 0 || lighting->lights.cube_count > 0;
}

static inline wisp_status first_error(wisp_status first, wisp_status second) {
    return first != WISP_OK ? first : second;
}

bool is_viewport(const int32_t *viewport);
bool is_scene(const wisp_view *view, const wisp_entity *entities, size_t count);

// Syncs as far as the frame's allowance goes. What finds no room is logged, and the rest is drawn.
wisp_status sync_for_frame(wisp_renderer *renderer);
// Those that these entities are the first to wear.
void compose_skins(wisp_renderer *renderer, const wisp_entity *entities, size_t count);
// Both of those.
wisp_status sync_for(wisp_renderer *renderer, const wisp_entity *entities, size_t count);

// Readies the borrowed state for the list. False if the driver has no room.
bool begin_quad_pass(wisp_renderer *renderer, const PassView *pass, const QuadList *list,
                     DepthUse depth);
// One whole pass, under borrowed state.
wisp_status draw_quad_list(wisp_renderer *renderer, const PassView *pass, const QuadList *list,
                           DepthUse depth, uint32_t *draws);
// The same for renderer->screen.
wisp_status draw_screen_list(wisp_renderer *renderer, const int32_t viewport[4]);

#endif
