// The public calls that prepare a frame and draw its sprites and 2D pictures.
#include "renderer/frame.h"

#include "renderer/back/screen_pass.h"
#include "renderer/back/sprite_pass.h"
#include "renderer/front/lights.h"
#include "renderer/front/screen.h"
#include "renderer/front/standard_view.h"

wisp_entity wisp_make_entity(wisp_sprite sprite, double time) {
    return (wisp_entity){
        .animation = {.sprite = sprite, .start = time}, .scale = 1, .tint = {1, 1, 1}, .alpha = 1};
}

void warn_of_large_viewport(wisp_renderer *renderer, const int32_t viewport[4]) {
    const GLint *limit = renderer->backend.max_viewport;
    if (viewport[2] > limit[0] || viewport[3] > limit[1])
        WARN_ONCE(
            renderer, WARN_VIEWPORT_SIZE,
            "a viewport of %dx%d is over the driver's limit of %dx%d, so the picture is distorted",
            viewport[2], viewport[3], limit[0], limit[1]);
}

wisp_status wisp_prepare_frame(wisp_renderer *renderer, const wisp_view *view,
                               const wisp_entity *entities, size_t count) {
    wisp_stats *stats = &renderer->stats;
    FrameLighting *lighting = &renderer->lighting;
    stats->sprites = stats->sprite_draws = stats->shadow_draws = 0;
    stats->hud_draws = stats->world_draws = 0;
    lighting->has_sun = lighting->has_receiver_depth = lighting->has_cubes = false;
    renderer->has_frame = renderer->is_mid_frame = renderer->has_drawn_2d = false;
    renderer->uploaded_bytes = 0;
    const PublicCall call = THIS_CALL(renderer);
    if (!check_view(call, "view", view) || !check_sets(call, "view", view, &renderer->clusters) ||
        !check_entities(call, entities, count))
        return WISP_ERROR_ARGUMENT;

    warn_of_large_viewport(renderer, view->viewport);
    if (view->use_jobs && !call.host->run_jobs)
        WARN_ONCE(renderer, WARN_NO_JOBS,
                  "use_jobs has no effect, because the host has no run_jobs");

    renderer->frame_number++;
    for (uint32_t i = 0; i < view->set_count; i++)
        view->sets[i]->frame = renderer->frame_number;
    const wisp_status synced = sync_for_entities(renderer, view, entities, count);
    renderer->view = standard_view(view);
    renderer->camera = camera_from_view(view);
    lighting->options = renderer->options;
    const SceneInput input = {&renderer->atlas,
                              &renderer->draw_states,
                              &renderer->options,
                              &renderer->view,
                              &renderer->camera,
                              entities,
                              count,
                              &lighting->lights,
                              &renderer->frame_texels};
    renderer->has_frame = update_table(renderer, view) &&
                          lights_gather(&lighting->lights, &input) &&
                          frame_texels_begin(input.frame, view, input.lights) &&
                          casters_build(&lighting->casters, &input) &&
                          scene_build(&renderer->scene, &input, frame_has_shadows(renderer));
    renderer->is_mid_frame = renderer->has_frame;
    if (!renderer->has_frame)
        return WISP_ERROR_MEMORY;
    stats->sprites = (uint32_t)renderer->scene.sprite_count;
    if (lighting->casters.edge_on && lighting->lights.cube_count == 0)
        WARN_ONCE(renderer, WARN_EDGE_ON_CASTER,
                  "%s: an upright sprite casts no shadow while the light falls straight down; give "
                  "it \"contactShadow\": true, or slant the light with r_shadow_pitch",
                  lighting->casters.edge_on->info.name);
    return synced;
}

const wisp_light *wisp_get_lights(const wisp_renderer *renderer, size_t *count) {
    if (count)
        *count = renderer->has_frame ? renderer->lighting.lights.all.count : 0;
    return renderer->lighting.lights.all.items;
}

const char *describe_depth_capture(DepthCapture capture) {
    static const char *const CAUSES[] = {
        [DEPTH_CAPTURED] = "",
        [DEPTH_BAD_TEXTURE] = "the view's depth_texture is not a texture",
        [DEPTH_NOT_COPIED] =
            "the framebuffer has no depth buffer, or is multisampled and the view does not say so",
        [DEPTH_NO_MEMORY] = "the driver has no memory for a copy of the depth",
    };
    return CAUSES[capture];
}

wisp_status begin_sprite_pass(wisp_renderer *renderer, const PassView *pass, const BatchList *list,
                              DepthUse depth) {
    pass_begin(&renderer->backend, pass, depth);
    if (!(list->batches[0].features & FEATURE_SOFT))
        return WISP_OK;
    const DepthCapture capture =
        lighting_capture_depth(&renderer->lighting, &renderer->backend, pass->view);
    if (capture == DEPTH_NO_MEMORY)
        return WISP_ERROR_MEMORY;
    if (capture != DEPTH_CAPTURED && list->batches[0].features & FEATURE_FLARES)
        WARN_ONCE(renderer, WARN_CUT_FLARES,
                  "surfaces cut flares and soft sprites have hard edges, because %s",
                  describe_depth_capture(capture));
    else if (capture != DEPTH_CAPTURED)
        WARN_ONCE(renderer, WARN_HARD_SPRITES, "soft sprites have hard edges, because %s",
                  describe_depth_capture(capture));
    return WISP_OK;
}

wisp_status draw_batch_list(wisp_renderer *renderer, const PassView *pass, const BatchList *list,
                            DepthUse depth, uint32_t *draws) {
    if (list->batch_count == 0)
        return WISP_OK;
    RenderBackend *backend = &renderer->backend;
    const GlState saved = gl_save_state(&backend->context);
    warn_of_large_viewport(renderer, pass->view->viewport);
    const wisp_status begun = begin_sprite_pass(renderer, pass, list, depth);
    const wisp_status drawn = sprite_pass_draw(backend, pass, list, draws);
    gl_restore_state(&backend->context, &saved);
    return first_error(drawn, begun);
}

static wisp_status draw_scene_list(wisp_renderer *renderer, const BatchList *list, DepthUse depth) {
    const PassView pass = frame_pass(renderer);
    return draw_batch_list(renderer, &pass, list, depth, &renderer->stats.sprite_draws);
}

wisp_status wisp_draw_cutouts(wisp_renderer *renderer) {
    if (!check_frame(THIS_CALL(renderer), renderer))
        return WISP_ERROR_ARGUMENT;
    return draw_scene_list(renderer, &renderer->scene.cutouts, DEPTH_WRITE);
}

wisp_status wisp_draw_blended(wisp_renderer *renderer) {
    if (!check_frame(THIS_CALL(renderer), renderer))
        return WISP_ERROR_ARGUMENT;
    renderer->is_mid_frame = false;
    return draw_scene_list(renderer, &renderer->scene.blended, DEPTH_TEST);
}

wisp_status draw_screen_list(wisp_renderer *renderer, const int32_t viewport[4]) {
    if (renderer->screen.quads.count == 0)
        return WISP_OK;
    const wisp_view view = {.viewport = {viewport[0], viewport[1], viewport[2], viewport[3]}};
    const Camera camera = {.view_projection =
                               glms_ortho(0, (float)viewport[2], (float)viewport[3], 0, -1, 1)};
    const PassView pass = {&view, &camera, renderer->options.texture_mode, .lighting = NULL};
    RenderBackend *backend = &renderer->backend;
    const GlState saved = gl_save_state(&backend->context);
    warn_of_large_viewport(renderer, viewport);
    pass_begin(backend, &pass, DEPTH_NONE);
    const wisp_status status = screen_pass_draw(backend, &pass, &renderer->screen,
                                                &renderer->atlas.store, &renderer->stats.hud_draws);
    gl_restore_state(&backend->context, &saved);
    return status;
}

wisp_status wisp_draw_2d(wisp_renderer *renderer, const int32_t viewport[4],
                         const wisp_picture *pictures, size_t count) {
    const PublicCall call = THIS_CALL(renderer);
    if (!check_viewport(call, viewport) || !CHECK_ARRAY(call, pictures, count))
        return WISP_ERROR_ARGUMENT;
    if (renderer->has_drawn_2d)
        renderer->uploaded_bytes = 0;
    renderer->has_drawn_2d = true;
    const wisp_status synced = sync_for_frame(renderer);
    screen_begin(&renderer->screen);
    bool built = true;
    for (size_t i = 0; built && i < count; i++)
        built = screen_add_picture(&renderer->screen, &renderer->atlas, &renderer->options,
                                   &pictures[i]);
    return built ? first_error(draw_screen_list(renderer, viewport), synced) : WISP_ERROR_MEMORY;
}
