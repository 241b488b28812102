// The public calls for shadows.
#include "renderer/back/shadow_pass.h"
#include "renderer/frame.h"

wisp_status wisp_draw_shadows(wisp_renderer *renderer, wisp_world *blockers) {
    FrameLighting *lighting = &renderer->lighting;
    if (!check_frame(THIS_CALL(renderer), renderer))
        return WISP_ERROR_ARGUMENT;
    if (!frame_has_shadows(renderer))
        return WISP_OK;
    const PassView pass = frame_pass(renderer);
    const GlState saved = gl_save_state(&renderer->backend.context);
    const wisp_status status = shadow_pass_draw(&renderer->backend, &pass, lighting, blockers,
                                                &renderer->stats.shadow_draws);
    gl_restore_state(&renderer->backend.context, &saved);
    return status;
}

wisp_status wisp_darken_frame(wisp_renderer *renderer, float map_light) {
    FrameLighting *lighting = &renderer->lighting;
    if (!check_frame(THIS_CALL(renderer), renderer))
        return WISP_ERROR_ARGUMENT;
    if (!lighting->has_sun && !lighting->has_cubes)
        return WISP_OK;
    RenderBackend *backend = &renderer->backend;
    const PassView pass = frame_pass(renderer);
    const GlState saved = gl_save_state(&backend->context);
    const DepthCapture capture = lighting_capture_depth(lighting, backend, pass.view);
    wisp_status status = WISP_ERROR_MEMORY;
    if (capture == DEPTH_CAPTURED) {
        status = shadow_pass_darken(backend, &pass, map_light, &renderer->stats.shadow_draws);
    } else if (capture != DEPTH_NO_MEMORY) {
        status = WISP_ERROR_OPENGL;
        WARN_ONCE(renderer, WARN_NO_DARKENING, "wisp_darken_frame draws no shadows, because %s",
                  describe_depth_capture(capture));
    }
    gl_restore_state(&backend->context, &saved);
    return status;
}

wisp_status wisp_draw_casters(wisp_renderer *renderer, const wisp_view *light_view,
                              wisp_light_kind kind, const wisp_entity *entities, size_t count) {
    const PublicCall call = THIS_CALL(renderer);
    if (!check_view(call, "light_view", light_view) ||
        !check_sets(call, "light_view", light_view, &renderer->clusters) ||
        !check_entities(call, entities, count) ||
        !CHECK_ARGUMENT(call, (unsigned)kind <= WISP_LIGHT_POINT, "kind is not a wisp_light_kind"))
        return WISP_ERROR_ARGUMENT;
    // A sync could move the images that the prepared quads refer to, so during a frame it is left
    // to the next one.
    const wisp_status synced =
        renderer->is_mid_frame ? WISP_OK : sync_for_entities(renderer, light_view, entities, count);
    if (renderer->is_mid_frame)
        compose_skins(renderer, light_view, entities, count);
    Camera camera = camera_from_view(light_view);
    if (kind == WISP_LIGHT_POINT)
        camera_make_omnidirectional(&camera);
    const SceneInput input = {&renderer->atlas,
                              &renderer->draw_states,
                              &renderer->options,
                              light_view,
                              &camera,
                              entities,
                              count,
                              NULL,
                              &renderer->caster_texels};
    CasterLists *casters = &renderer->lighting.casters;
    if (!update_table(renderer, light_view) || !frame_texels_begin(input.frame, light_view, NULL) ||
        !casters_build_for_host(casters, &input, renderer->has_frame ? &renderer->camera : NULL))
        return WISP_ERROR_MEMORY;
    const PassView pass = {light_view, &camera, renderer->options.texture_mode, .lighting = NULL};
    return first_error(draw_batch_list(renderer, &pass, &casters->into_host, DEPTH_ONLY,
                                       &renderer->stats.shadow_draws),
                       synced);
}

wisp_status wisp_draw_shadow_maps(wisp_renderer *renderer, const int32_t viewport[4]) {
    const PublicCall call = THIS_CALL(renderer);
    if (!check_viewport(call, viewport) || !check_frame(call, renderer))
        return WISP_ERROR_ARGUMENT;
    warn_of_large_viewport(renderer, viewport);
    wisp_view view = renderer->view;
    memcpy(view.viewport, viewport, sizeof view.viewport);
    PassView pass = frame_pass(renderer);
    pass.view = &view;
    const GlState saved = gl_save_state(&renderer->backend.context);
    const wisp_status status =
        shadow_pass_show(&renderer->backend, &pass, &renderer->stats.hud_draws);
    gl_restore_state(&renderer->backend.context, &saved);
    return status;
}
