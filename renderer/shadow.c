// The public calls for shadows.
#include "renderer/back/shadow_pass.h"
#include "renderer/renderer.h"

wisp_status wisp_draw_shadows(wisp_renderer *renderer, wisp_world *blockers) {
    Lighting *lighting = &renderer->lighting;
    if (!renderer->has_frame)
        return WISP_ERROR_ARGUMENT;
    if (!frame_has_shadows(renderer))
        return WISP_OK;
    const PassView pass = frame_pass(renderer);
    const HostState host = gl_borrow(&renderer->backend.context);
    const wisp_status status =
        shadow_pass_draw(&renderer->backend, &pass, lighting, blockers,
                         renderer->atlas.store.pages.texture, &renderer->stats.shadow_draws);
    gl_give_back(&renderer->backend.context, &host);
    return status;
}

wisp_status wisp_darken_frame(wisp_renderer *renderer, float map_light) {
    Lighting *lighting = &renderer->lighting;
    if (!renderer->has_frame || (renderer->view.multisampled && !renderer->view.depth_texture))
        return WISP_ERROR_ARGUMENT;
    if (!lighting->has_sun && !lighting->has_cubes)
        return WISP_OK;
    Backend *backend = &renderer->backend;
    const PassView pass = frame_pass(renderer);
    const HostState host = gl_borrow(&backend->context);
    const wisp_status status =
        lighting_take_depth(lighting, backend, pass.view)
            ? shadow_pass_darken(backend, &pass, map_light, &renderer->stats.shadow_draws)
            : WISP_ERROR_MEMORY;
    gl_give_back(&backend->context, &host);
    return status;
}

wisp_status wisp_draw_casters(wisp_renderer *renderer, const wisp_view *light_view,
                              wisp_light_kind kind, const wisp_entity *entities, size_t count) {
    if (!is_scene(light_view, entities, count) || (unsigned)kind > WISP_LIGHT_POINT)
        return WISP_ERROR_ARGUMENT;
    // A sync could move the images that the prepared quads point at, so the next frame does it.
    const wisp_status synced =
        renderer->is_mid_frame ? WISP_OK : sync_for(renderer, entities, count);
    if (renderer->is_mid_frame)
        compose_skins(renderer, entities, count);
    Camera camera = camera_from_view(light_view);
    if (kind == WISP_LIGHT_POINT)
        camera_look_all_round(&camera);
    const SceneInput input = {&renderer->atlas,
                              &renderer->looks,
                              &renderer->options,
                              light_view,
                              &camera,
                              entities,
                              count,
                              NULL};
    Casters *casters = &renderer->lighting.casters;
    if (!looks_build(&renderer->looks, &renderer->atlas, &renderer->options) ||
        !casters_build_for_host(casters, &input))
        return WISP_ERROR_MEMORY;
    const PassView pass = {light_view, &camera, renderer->options.texture_mode, NULL};
    return first_error(draw_quad_list(renderer, &pass, &casters->into_host, DEPTH_ONLY,
                                      &renderer->stats.shadow_draws),
                       synced);
}

wisp_status wisp_draw_shadow_maps(wisp_renderer *renderer, const int32_t viewport[4]) {
    if (!is_viewport(viewport) || !renderer->has_frame)
        return WISP_ERROR_ARGUMENT;
    wisp_view view = renderer->view;
    memcpy(view.viewport, viewport, sizeof view.viewport);
    PassView pass = frame_pass(renderer);
    pass.view = &view;
    const HostState host = gl_borrow(&renderer->backend.context);
    const wisp_status status =
        shadow_pass_show(&renderer->backend, &pass, &renderer->stats.hud_draws);
    gl_give_back(&renderer->backend.context, &host);
    return status;
}
