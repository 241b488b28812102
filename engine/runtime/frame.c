#include "engine/runtime/frame.h"

#include "engine/game/game.h"
#include "engine/game/status_bar.h"
#include "engine/inspector/marks.h"
#include "engine/maps/painted/painted.h"
#include "engine/view/diagnostics.h"
#include "engine/view/help.h"
#include "engine/view/labels.h"
#include "engine/view/panels.h"

#include <wisp/shadow.h>

// Appends the game's entities and the painted level's runner to the level's, so that the renderer
// gets one array. draw_frame takes them off again.
static void add_temporary_entities(Level *level, const Game *game) {
    Entities *entities = &level->entities;
    game_add_to_scene(game, &entities->drawn, &entities->lights);
    if (level->runner_sprite.id)
        MUST_PUSH(entities->drawn,
                  runner_pose(&level->player.runner, entities->library, level->runner_sprite,
                              level->player.camera.position, clock_time(&level->clock)));
}

static void add_diagnostics(Engine *engine, const wisp_view *view) {
    const Cvars *cvars = &engine->console.cvars;
    Screen *screen = &engine->screen;
    if (cvars->r_showbounds)
        panel_bounds(screen, &engine->level, view);
    if (cvars->r_showatlas) {
        wisp_draw_atlas(screen->renderer, view->viewport);
        panel_atlas(screen, &engine->sprites, view);
    }
    if (cvars->r_showshadows)
        wisp_draw_shadow_maps(screen->renderer, view->viewport);
}

// Adds everything that `nohud` hides.
static void add_hud(Engine *engine, const wisp_view *view) {
    const Cvars *cvars = &engine->console.cvars;
    Overlay *overlay = &engine->screen.overlay;
    const bool is_editing = engine->editor.pointer.is_free;
    if (!cvars->r_showatlas && !cvars->r_showshadows) {
        if (!engine->shows_help)
            panel_labels(overlay, &engine->level, view);
        if (!is_editing)
            game_draw_hud(&engine->game, overlay);
    }
    elements_draw(&engine->elements, overlay, false);
    if (cvars->crosshair && !painted_solid(engine->level.map))
        panel_crosshair(overlay);
    if (!engine->prompt.is_open && !engine->shows_help)
        panel_notices(
            overlay, &engine->services.log,
            overlay->width -
                (is_editing ? PANEL_UNITS * ui_scale(view->viewport[2], view->viewport[3]) : 0));
    if (engine->screen.display.window && engine_is_paused(engine) && !engine->question.action)
        overlay_caption(overlay, overlay->width / 2, overlay->height / 4, "paused", TEXT_BRIGHT);
    const Live *live = &engine->live;
    progress_add_background(
        &engine->progress, overlay, wisp_count_pending_loads(engine->services.library),
        live->map_job && live->is_baking ? map_job_progress(live->map_job) : -1);
}

void engine_lay_out_inspector(Engine *engine) {
    Inspector *inspector = &engine->inspector;
    inspector_begin(inspector, engine->question.action != NULL);
    if (engine->editor.pointer.is_free && !engine->console.cvars.nohud) {
        marks_add(&inspector->ui, &engine->editor);
        inspector_add_panel(inspector);
    }
    if (engine->question.action)
        inspector_add_question(inspector, engine->question.action);
}

static void draw_overlay(Engine *engine, const wisp_view *view, FrameLayers layers) {
    const Cvars *cvars = &engine->console.cvars;
    Overlay *overlay = &engine->screen.overlay;
    overlay_begin(overlay, view->viewport[2], view->viewport[3]);
    add_diagnostics(engine, view);
    if (!cvars->nohud)
        add_hud(engine, view);
    elements_draw(&engine->elements, overlay, true);
    if (cvars->r_speeds)
        panel_speeds(&engine->screen);
    engine_lay_out_inspector(engine);
    if (engine->shows_help && !engine->question.action)
        panel_help(overlay, &engine->console, engine->services.user_folder);
    const ClipFile *clip = &engine->recording.clip;
    if (layers == DRAW_WITH_CONSOLE && clip->path)
        progress_add_bar(overlay, overlay->height - 4 * overlay->line_height, overlay->width / 5,
                         "recording", (float)clip->frames / (float)clip->plan.count);
    if (layers == DRAW_WITH_CONSOLE && engine->prompt.is_open)
        panel_console(overlay, &engine->prompt, &engine->services.log);
    overlay_draw(overlay, engine->screen.renderer);
}

static wisp_view draw_level(Engine *engine) {
    Level *level = &engine->level;
    const size_t selected = editor_selection(&engine->editor);
    if (selected == INDEX_NONE || !level->entities.is_held)
        return screen_draw_level(&engine->screen, level, &engine->console.cvars);
    wisp_entity *entity = &level->entities.drawn.items[selected];
    const wisp_entity own = *entity;
    entities_pose_held(&level->entities, entity, clock_time(&level->clock));
    entities_publish(&level->entities, selected);
    const wisp_view view = screen_draw_level(&engine->screen, level, &engine->console.cvars);
    *entity = own;
    entities_publish(&level->entities, selected);
    return view;
}

void draw_frame(Engine *engine, FrameLayers layers) {
    Level *level = &engine->level;
    entities_update(&level->entities, clock_time(&level->clock));
    add_temporary_entities(level, &engine->game);
    const wisp_view view = draw_level(engine);
    if (layers != DRAW_CLEAN)
        draw_overlay(engine, &view, layers);
    display_reset_state(&engine->screen.display);
    level->entities.drawn.count = level->entities.info.count;
}
