#include "engine/view/draw.h"

#include "engine/view/panels.h"

#include <glad/gl.h>
#include <wisp/shadow.h>

static void map_light(void *map, const float origin[3], float rgb[3]) {
    const vec3s light = map_light_at(map, (vec3s){{origin[0], origin[1], origin[2]}});
    memcpy(rgb, light.raw, sizeof light.raw);
}

static void animate_light(Engine *engine, const wisp_view *view) {
    Map *map = engine->map;
    const RowRange rows = map_animate_light(map, view->time);
    if (rows.end > rows.first)
        wisp_update_lightmap(
            engine->renderer, engine->world, rows.first, rows.end - rows.first,
            (const uint8_t *)(map->mesh.lightmap + (size_t)rows.first * map->mesh.lightmap_width));
}

static void draw_map(Engine *engine, const wisp_view *view) {
    Sight sight = {.eye = engine->eye.position,
                   .ignores_visibility = engine->console.cvars.r_novis};
    glms_frustum_planes(view_projection_of(view), sight.planes);
    map_find_visible(engine->map, &sight, &engine->surfaces);
    if (engine->surfaces.count > 0)
        wisp_draw_world(engine->renderer, engine->world, engine->surfaces.items,
                        engine->surfaces.count);
}

static void draw_scene(Engine *engine, const wisp_view *view) {
    const float *clear = engine->console.cvars.r_clearcolor;
    glClearColor(clear[0], clear[1], clear[2], 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    animate_light(engine, view);
    const double start = real_seconds();
    wisp_prepare_frame(engine->renderer, view, engine->entities.drawn.items,
                       engine->entities.drawn.count);
    engine->front_end_ms = (real_seconds() - start) * 1000;

    wisp_draw_shadows(engine->renderer, engine->world);
    wisp_draw_cutouts(engine->renderer); // first, so that the world behind them is never shaded
    draw_map(engine, view);
    wisp_draw_blended(engine->renderer);
}

static void draw_overlay(Engine *engine, const wisp_view *view, Dressing dressing) {
    const Cvars *cvars = &engine->console.cvars;
    Overlay *overlay = &engine->overlay;
    overlay_begin(overlay, view->viewport[2], view->viewport[3]);
    if (cvars->r_showatlas)
        wisp_draw_atlas(engine->renderer, view->viewport);
    if (cvars->r_showshadows)
        wisp_draw_shadow_maps(engine->renderer, view->viewport);
    if (!cvars->nohud)
        panel_hud(engine, view);
    if (cvars->r_speeds)
        panel_speeds(engine);
    if (dressing == DRAW_WITH_CONSOLE && engine->prompt.is_open)
        panel_console(engine);
    wisp_draw_2d(engine->renderer, view->viewport, overlay->pictures.items,
                 overlay->pictures.count);
}

void draw_frame(Engine *engine, Dressing dressing) {
    Display *display = &engine->display;
    display_begin_frame(display);
    entities_update(&engine->entities, clock_time(&engine->clock));
    wisp_view view = {.time = clock_time(&engine->clock),
                      .fog = engine->fog,
                      .lights = engine->entities.lights.items,
                      .light_count = engine->entities.lights.count,
                      .map_light = map_light,
                      .user = engine->map};
    eye_fill_view(&engine->eye, engine->console.cvars.fov, display->width, display->height, &view);
    draw_scene(engine, &view);
    if (dressing != DRAW_CLEAN)
        draw_overlay(engine, &view, dressing);
}
