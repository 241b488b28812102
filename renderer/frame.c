// The public calls that draw sprites: each runs the front end, the back end, or both.
#include "renderer/back/sprite_pass.h"
#include "renderer/front/screen.h"
#include "renderer/renderer.h"

wisp_entity wisp_make_entity(wisp_sprite sprite, double time) {
    return (wisp_entity){
        .animation = {.sprite = sprite, .start = time}, .scale = 1, .tint = {1, 1, 1}, .alpha = 1};
}

bool is_viewport(const int32_t *viewport) {
    return viewport && viewport[2] > 0 && viewport[3] > 0;
}

bool is_scene(const wisp_view *view, const wisp_entity *entities, size_t count) {
    return view && IS_ZERO(view->reserved) && is_viewport(view->viewport) &&
           (view->lights || view->light_count == 0) && (entities || count == 0) &&
           count <= UINT32_MAX;
}

void compose_skins(wisp_renderer *renderer, const wisp_entity *entities, size_t count) {
    for (size_t i = 0; renderer->atlas.has_skins && i < count; i++)
        if (entities[i].skin > 0) // one that fails is logged, and drawn as a placeholder
            wisp_load_skin(renderer->atlas.library, entities[i].animation.sprite, entities[i].skin,
                           NULL);
}

wisp_status sync_for(wisp_renderer *renderer, const wisp_entity *entities, size_t count) {
    const wisp_status synced = sync_for_frame(renderer);
    if (!renderer->atlas.has_skins)
        return synced;
    compose_skins(renderer, entities, count);
    return first_error(synced, sync_for_frame(renderer));
}

wisp_status wisp_prepare_frame(wisp_renderer *renderer, const wisp_view *view,
                               const wisp_entity *entities, size_t count) {
    wisp_stats *stats = &renderer->stats;
    Lighting *lighting = &renderer->lighting;
    stats->sprites = stats->sprite_draws = stats->shadow_draws = 0;
    stats->hud_draws = stats->world_draws = 0;
    lighting->has_sun = lighting->has_stops = lighting->has_cubes = false;
    renderer->has_frame = renderer->is_mid_frame = renderer->has_drawn_2d = false;
    renderer->uploaded = 0;
    if (!is_scene(view, entities, count))
        return WISP_ERROR_ARGUMENT;

    const wisp_status synced = sync_for(renderer, entities, count);
    renderer->view = *view;
    renderer->camera = camera_from_view(view);
    lighting->options = renderer->options;
    const SceneInput input = {&renderer->atlas,
                              &renderer->looks,
                              &renderer->options,
                              view,
                              &renderer->camera,
                              entities,
                              count,
                              &lighting->lights};
    renderer->has_frame = looks_build(&renderer->looks, &renderer->atlas, &renderer->options) &&
                          lights_gather(&lighting->lights, &input) &&
                          casters_build(&lighting->casters, &input) &&
                          scene_build(&renderer->scene, &input, frame_has_shadows(renderer));
    renderer->is_mid_frame = renderer->has_frame;
    if (!renderer->has_frame)
        return WISP_ERROR_MEMORY;
    stats->sprites =
        (uint32_t)(renderer->scene.cutout_order.count + renderer->scene.blended_order.count);
    return synced;
}

const wisp_light *wisp_get_lights(const wisp_renderer *renderer, size_t *count) {
    if (count)
        *count = renderer->has_frame ? renderer->lighting.lights.all.count : 0;
    return renderer->lighting.lights.all.items;
}

bool begin_quad_pass(wisp_renderer *renderer, const PassView *pass, const QuadList *list,
                     DepthUse depth) {
    const bool is_soft = list->batches.count > 0 && list->batches.items[0].features & FEATURE_SOFT;
    backend_begin_pass(&renderer->backend, pass, depth);
    return !is_soft || lighting_take_depth(&renderer->lighting, &renderer->backend, pass->view);
}

wisp_status draw_quad_list(wisp_renderer *renderer, const PassView *pass, const QuadList *list,
                           DepthUse depth, uint32_t *draws) {
    if (list->quads.count == 0)
        return WISP_OK;
    Backend *backend = &renderer->backend;
    const HostState host = gl_borrow(&backend->context);
    const wisp_status status =
        begin_quad_pass(renderer, pass, list, depth)
            ? sprite_pass_draw(backend, pass, list, renderer->atlas.store.pages.texture, draws)
            : WISP_ERROR_MEMORY;
    gl_give_back(&backend->context, &host);
    return status;
}

static wisp_status draw_scene_list(wisp_renderer *renderer, const QuadList *list, DepthUse depth) {
    const PassView pass = frame_pass(renderer);
    return renderer->has_frame
               ? draw_quad_list(renderer, &pass, list, depth, &renderer->stats.sprite_draws)
               : WISP_ERROR_ARGUMENT;
}

wisp_status wisp_draw_cutouts(wisp_renderer *renderer) {
    return draw_scene_list(renderer, &renderer->scene.cutouts, DEPTH_WRITE);
}

wisp_status wisp_draw_blended(wisp_renderer *renderer) {
    renderer->is_mid_frame = false;
    return draw_scene_list(renderer, &renderer->scene.blended, DEPTH_TEST);
}

wisp_status draw_screen_list(wisp_renderer *renderer, const int32_t viewport[4]) {
    const wisp_view view = {.viewport = {viewport[0], viewport[1], viewport[2], viewport[3]}};
    const Camera camera = {.view_projection =
                               glms_ortho(0, (float)viewport[2], (float)viewport[3], 0, -1, 1)};
    const PassView pass = {&view, &camera, renderer->options.texture_mode, NULL};
    return draw_quad_list(renderer, &pass, &renderer->screen, DEPTH_NONE,
                          &renderer->stats.hud_draws);
}

wisp_status wisp_draw_2d(wisp_renderer *renderer, const int32_t viewport[4],
                         const wisp_picture *pictures, size_t count) {
    if (!is_viewport(viewport) || (!pictures && count > 0))
        return WISP_ERROR_ARGUMENT;
    if (renderer->has_drawn_2d)
        renderer->uploaded = 0;
    renderer->has_drawn_2d = true;
    const wisp_status synced = sync_for_frame(renderer);
    bool built = screen_begin(&renderer->screen);
    for (size_t i = 0; built && i < count; i++)
        built = screen_add_picture(&renderer->screen, &renderer->atlas, &renderer->options,
                                   &pictures[i]);
    return built ? first_error(draw_screen_list(renderer, viewport), synced) : WISP_ERROR_MEMORY;
}
