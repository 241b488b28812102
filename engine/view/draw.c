#include "engine/view/draw.h"

#include "engine/view/panels.h"
#include "engine/view/progress.h"

#include <glad/gl.h>
#include <wisp/shadow.h>

static void map_light(void *map, const float origin[3], float rgb[3]) {
    const vec3s light = map_light_at(map, vector_of(origin));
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

static void find_visible(Engine *engine, const wisp_view *view) {
    const Eye *eye = &engine->player.eye;
    Sight sight = {.eye = glms_vec3_sub(eye->position, (vec3s){{0, 0, eye->lag}}),
                   .ignores_visibility = engine->console.cvars.r_novis};
    glms_frustum_planes(view_projection_of(view), sight.planes);
    map_find_visible(engine->map, &sight, &engine->surfaces);
}

// Those of the game and the painted level's runner, for this frame only.
static void add_passing_entities(Engine *engine, double time) {
    DrawnList *drawn = &engine->entities.drawn;
    game_add_to_scene(&engine->game, drawn, &engine->entities.lights);
    if (engine->runner_sprite.id)
        MUST_PUSH(*drawn, runner_pose(&engine->player.runner, engine->services.library,
                                      engine->runner_sprite, engine->player.eye.position, time));
}

static void draw_scene(Engine *engine, const wisp_view *view) {
    const float *clear = engine->console.cvars.r_clearcolor;
    glClearColor(clear[0], clear[1], clear[2], 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    animate_light(engine, view);
    find_visible(engine, view);

    const double start = real_seconds();
    wisp_prepare_frame(engine->renderer, view, engine->entities.drawn.items,
                       engine->entities.drawn.count);
    engine->front_end_ms = (real_seconds() - start) * 1000;

    const SurfaceList *surfaces = &engine->surfaces;

    wisp_draw_shadows(engine->renderer, engine->world);
    wisp_draw_cutouts(engine->renderer); // first, so that the world behind them is never shaded
    wisp_draw_world(engine->renderer, engine->world, surfaces->items, surfaces->count);
    wisp_draw_translucent(engine->renderer, engine->world, surfaces->items, surfaces->count);
}

static void add_diagnostics(Engine *engine, const wisp_view *view) {
    const Cvars *cvars = &engine->console.cvars;
    if (cvars->r_showbounds)
        panel_bounds(engine, view, engine->entities.drawn.items, engine->entities.drawn.count);
    if (cvars->r_showatlas) {
        wisp_draw_atlas(engine->renderer, view->viewport);
        panel_atlas(engine, view);
    }
    if (cvars->r_showshadows)
        wisp_draw_shadow_maps(engine->renderer, view->viewport);
}

static void draw_overlay(Engine *engine, const wisp_view *view, Dressing dressing) {
    const Cvars *cvars = &engine->console.cvars;
    Overlay *overlay = &engine->overlay;
    overlay_begin(overlay, view->viewport[2], view->viewport[3]);
    add_diagnostics(engine, view);
    if (!cvars->nohud) {
        if (!cvars->r_showatlas && !cvars->r_showshadows) {
            if (!engine->shows_help)
                panel_labels(engine, view);
            game_draw_hud(&engine->game, overlay);
        }
        elements_draw(&engine->elements, overlay, false);
        panel_hud(engine);
        progress_add_background(engine);
    }
    elements_draw(&engine->elements, overlay, true);
    if (cvars->r_speeds)
        panel_speeds(engine);
    if (engine->shows_help)
        panel_help(engine);
    if (dressing == DRAW_WITH_CONSOLE && engine->prompt.is_open)
        panel_console(engine);
    overlay_draw(overlay, engine->renderer);
}

void draw_frame(Engine *engine, Dressing dressing) {
    Display *display = &engine->display;
    Entities *entities = &engine->entities;
    display_begin_frame(display);
    entities_update(entities, clock_time(&engine->clock));
    add_passing_entities(engine, clock_time(&engine->clock));
    wisp_view view = {.viewport = {0, 0, display->width, display->height},
                      .time = clock_time(&engine->clock),
                      .fog = engine->fog,
                      .lights = entities->lights.items,
                      .light_count = entities->lights.count,
                      .map_light = map_light,
                      .user = engine->map};
    eye_fill_view(&engine->player.eye, engine->map, engine->console.cvars.fov, &view);

    draw_scene(engine, &view);
    if (dressing != DRAW_CLEAN)
        draw_overlay(engine, &view, dressing);
    entities->drawn.count = entities->actors.count;
}
