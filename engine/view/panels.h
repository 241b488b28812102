// What the engine writes on the screen. Each adds to engine->overlay.
#ifndef ENGINE_VIEW_PANELS_H
#define ENGINE_VIEW_PANELS_H

#include "engine/app/engine.h"

// The crosshair and recent notices.
void panel_hud(Engine *engine);
void panel_console(Engine *engine);
// Under the stage's exhibits, and under entities that have a `label`.
void panel_labels(Engine *engine, const wisp_view *view);
// The keys, and how to try a sprite.
void panel_help(Engine *engine);

// r_speeds, r_showbounds and the names over r_showatlas.
void panel_speeds(Engine *engine);
void panel_bounds(Engine *engine, const wisp_view *view, const wisp_entity *entities, size_t count);
void panel_atlas(Engine *engine, const wisp_view *view);

#endif
