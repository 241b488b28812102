// What the engine writes on the screen. Each adds to engine->overlay.
#ifndef ENGINE_VIEW_PANELS_H
#define ENGINE_VIEW_PANELS_H

#include "engine/app/engine.h"

// The crosshair, the stage's labels and recent notices.
void panel_hud(Engine *engine, const wisp_view *view);
void panel_speeds(Engine *engine);
void panel_console(Engine *engine);

#endif
