// The files in this folder implement the public calls of renderer.h, set.h, shaders.h, shadow.h and
// world.h.
//
// A call checks its arguments, and then drives the three folders below this one. atlas/ uploads the
// library's sprites, front/ turns entities into sorted batches of quads, and back/ draws those with
// OpenGL. docs/renderer-internals.md describes the design.
#ifndef RENDERER_RENDERER_H
#define RENDERER_RENDERER_H

#include "renderer/arguments.h"
#include "renderer/back/rehearsal.h"
#include "renderer/front/scene.h"

// The messages that a renderer logs only once, because their cause returns in every frame.
typedef enum RendererWarning {
    WARN_HARD_SPRITES,
    WARN_CUT_FLARES,
    WARN_EDGE_ON_CASTER,
    WARN_NO_DARKENING,
    WARN_SHADOW_SIZE,
    WARN_SPARE_BYTES,
    WARN_MEMORY_BUDGET,
    WARN_NO_JOBS,
    WARN_LIGHT_COUNT,
    WARN_VIEWPORT_SIZE,
    WARN_LIGHTMAP_UPDATE,
    RENDERER_WARNING_COUNT
} RendererWarning;

struct wisp_renderer {
    RenderBackend backend;
    Atlas atlas;
    wisp_options options;
    wisp_stats stats;
    bool has_warned[RENDERER_WARNING_COUNT];
    UploadBudget uploaded_bytes; // how much of options.upload_bytes this frame has spent
    bool are_pages_fitted;       // the number of pages suits the sprites and options.spare_bytes
    bool has_drawn_2d;           // wisp_draw_2d was called since the last frame was prepared

    uint64_t frame_number; // counts the frames that were prepared, from 1
    uint32_t worlds_created;
    Rehearsals rehearsed;
    bool has_frame;
    bool is_mid_frame; // the frame's last pass, the blended sprites, is still to come
    wisp_view view;    // the prepared frame's view
    Camera camera;
    FrameLighting lighting;
    DrawStates draw_states;
    TexelTable table;
    ClusterStore clusters;
    FrameTexels frame_texels, caster_texels; // the second is for wisp_draw_casters
    SpriteScene scene;
    QuadList screen;
};

static inline PassView frame_pass(const wisp_renderer *renderer) {
    return (PassView){&renderer->view, &renderer->camera, renderer->options.texture_mode,
                      .lighting = &renderer->lighting};
}

static inline bool frame_has_shadows(const wisp_renderer *renderer) {
    const FrameLighting *lighting = &renderer->lighting;
    return lighting->casters.into_sun.batch_count > 0 || lighting->lights.cube_count > 0;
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

// Returns true the first time that it is called for this warning.
static inline bool is_first_warning(wisp_renderer *renderer, RendererWarning warning) {
    const bool is_first = !renderer->has_warned[warning];
    renderer->has_warned[warning] = true;
    return is_first;
}

// Logs the printf-style message, unless this renderer has already given the warning.
#define WARN_ONCE(renderer, warning, ...)                                                          \
    (is_first_warning(renderer, warning)                                                           \
         ? host_log(renderer_host(renderer), WISP_LOG_WARNING, __VA_ARGS__)                        \
         : (void)0)

// Syncs the atlas as far as this frame's upload budget allows. A sprite that does not fit is logged
// and gives WISP_ERROR_MEMORY, but the frame can still be drawn.
wisp_status sync_for_frame(wisp_renderer *renderer);
// Has the library compose each skin that these entities or the view's sets use for the first time.
void compose_skins(wisp_renderer *renderer, const wisp_view *view, const wisp_entity *entities,
                   size_t count);
// Composes those skins, and syncs as sync_for_frame does.
wisp_status sync_for_entities(wisp_renderer *renderer, const wisp_view *view,
                              const wisp_entity *entities, size_t count);
// Brings the draw states, the image table and the view's sets up to date with the atlas. Sets that
// an unfinished frame has are left as they are. Returns false if memory runs out.
bool update_table(wisp_renderer *renderer, const wisp_view *view);

#endif
