#include "engine/view/screen.h"

#include <glad/gl.h>
#include <wisp/shaders.h>
#include <wisp/shadow.h>

bool screen_open(Screen *screen, Services *services, const Flags *flags) {
    if (!display_open(&screen->display, flags, &services->log))
        return false;
    const wisp_renderer_desc desc = {
        .library = services->library,
        .load_gl = screen->display.load_gl,
        .user = &screen->display,
        .use_shared_context = screen->display.shared_context ? display_use_shared_context : NULL};
    if (wisp_create_renderer(&desc, &screen->renderer) != WISP_OK)
        return log_error(&services->log, "cannot start the renderer");
    MUST(wisp_create_set(screen->renderer, &screen->set) == WISP_OK);
    wisp_load_sprite(services->library, FONT_FILE, WISP_LOAD_FULL_SIZE, &screen->overlay.font);
    return true;
}

void screen_close(Screen *screen) {
    free(screen->surfaces.items);
    free(screen->overlay.pictures.items);
    gamma_free(&screen->gamma);
    multisampling_free(&screen->multisampling);
    wisp_destroy_world(screen->renderer, screen->world);
    wisp_destroy_set(screen->renderer, screen->set);
    wisp_destroy_renderer(screen->renderer);
    display_close(&screen->display);
}

bool screen_upload_map(Screen *screen, const Map *map, Log *log) {
    const wisp_world_desc desc = mesh_describe(&map->mesh);
    wisp_world *world = NULL;
    const wisp_status status = wisp_create_world(screen->renderer, &desc, &world);
    if (status != WISP_OK)
        return log_error(log, "%s: the renderer cannot hold the map (%s)", map->name,
                         wisp_status_name(status));
    wisp_destroy_world(screen->renderer, screen->world);
    screen->world = world;
    return true;
}

static uint32_t sample_map_light(void *map, const float origin[3],
                                 wisp_light_part parts[WISP_MAX_LIGHT_PARTS]) {
    return map_light_parts_at(map, vector_of(origin), parts);
}

static void animate_lightmap(Screen *screen, Map *map, double time) {
    const RowRange rows = map_animate_light(map, time);
    if (rows.end > rows.first)
        wisp_update_lightmap(
            screen->renderer, screen->world, rows.first, rows.end - rows.first,
            (const uint8_t *)(map->mesh.lightmap + (size_t)rows.first * map->mesh.lightmap_width));
}

static void find_visible(Screen *screen, Level *level, const Cvars *cvars, const wisp_view *view) {
    const PlayerCamera *camera = &level->player.camera;
    MapView map_view = {.eye = glms_vec3_sub(camera->position, (vec3s){{0, 0, camera->lag}}),
                        .ignores_visibility = cvars->r_novis};
    glms_frustum_planes(view_projection_of(view), map_view.planes);
    map_open_doors(level->map, camera->position);
    map_find_visible(level->map, &map_view, &screen->surfaces);
}

// Returns the view without its camera.
static wisp_view begin_view(Screen *screen, const Level *level, const Cvars *cvars) {
    display_begin_frame(&screen->display);
    const uint32_t framebuffer = multisampling_begin(&screen->multisampling, &screen->display,
                                                     cvars->vid_fsaa, &level->services->log);
    return (wisp_view){.viewport = {0, 0, screen->display.width, screen->display.height},
                       .time = clock_time(&level->clock),
                       .fog = level->fog,
                       .lights = level->entities.lights.items,
                       .light_count = level->entities.lights.count,
                       .styled_light = sample_map_light,
                       .light_styles = level->map->light_styles,
                       .sets = &screen->set,
                       .set_count = 1,
                       .user = level->map,
                       .multisampled = framebuffer != screen->display.target.framebuffer,
                       .framebuffer = framebuffer};
}

static bool has_flares(const Entities *entities) {
    for (size_t i = 0; i < entities->drawn.count; i++)
        if (entities->drawn.items[i].flags & WISP_ENTITY_FLARE)
            return true;
    return false;
}

uint32_t screen_build_shaders(Screen *screen, const Level *level, const Cvars *cvars) {
    const wisp_view view = begin_view(screen, level, cvars);
    uint32_t remaining;
    wisp_build_shaders(screen->renderer, &view, screen->world,
                       has_flares(&level->entities) ? WISP_BUILD_FLARES : 0, &remaining);
    display_reset_state(&screen->display);
    return remaining;
}

wisp_view screen_draw_level(Screen *screen, Level *level, const Cvars *cvars) {
    const Entities *entities = &level->entities;
    wisp_view view = begin_view(screen, level, cvars);
    camera_fill_view(&level->player.camera, level->map, cvars->fov, &view);

    glClearColor(cvars->r_clearcolor[0], cvars->r_clearcolor[1], cvars->r_clearcolor[2], 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    animate_lightmap(screen, level->map, view.time);
    view.light_style_count = level->map->light_style_count;
    find_visible(screen, level, cvars, &view);

    wisp_renderer *renderer = screen->renderer;
    const double start = real_seconds();
    const size_t temporary =
        entities->drawn.count - entities->info.count; // the others are in the set
    wisp_prepare_frame(renderer, &view,
                       temporary ? entities->drawn.items + entities->info.count : NULL, temporary);
    screen->front_end_ms = (real_seconds() - start) * 1000;

    const SurfaceList *surfaces = &screen->surfaces;
    wisp_draw_shadows(renderer, screen->world);
    wisp_draw_cutouts(renderer); // before the world, so that what they hide is never shaded
    wisp_draw_world(renderer, screen->world, surfaces->items, surfaces->count);
    wisp_draw_translucent(renderer, screen->world, surfaces->items, surfaces->count);
    multisampling_end(&screen->multisampling, &screen->display);
    gamma_apply(&screen->gamma, view.viewport[2], view.viewport[3], (float)cvars->gamma);
    return view;
}
