// This folder draws. It reads the level, the log and the cvars, and changes none of their state
// except the map's animated lightmap and its doors.
//
// screen_draw_level renders the map and its sprites. The panels (panels.h, labels.h, help.h and
// diagnostics.h) then add text and boxes to the screen's overlay, which is drawn in one call.
// engine/runtime/frame.c puts those steps in order.
#ifndef ENGINE_VIEW_SCREEN_H
#define ENGINE_VIEW_SCREEN_H

#include "engine/console/cvars.h"
#include "engine/hud/overlay.h"
#include "engine/level/level.h"
#include "engine/platform/display.h"
#include "engine/view/gamma.h"
#include "engine/view/multisampling.h"

// The window or offscreen picture, and everything that lives in its OpenGL context.
typedef struct Screen {
    Display display;
    wisp_renderer *renderer;
    wisp_world *world; // the current map's mesh
    wisp_set *set;     // the level's entities
    Overlay overlay;
    GammaPass gamma;
    Multisampling multisampling;

    // These describe the last frame.
    SurfaceList surfaces; // the map's surfaces that were in sight
    double front_end_ms, frame_seconds;
} Screen;

// The screen must be zeroed. Logs a failure; close the screen either way.
bool screen_open(Screen *screen, Services *services, const Flags *flags);
void screen_close(Screen *screen);

// Uploads the map's mesh in place of the current one. Logs a failure, which keeps the current one.
bool screen_upload_map(Screen *screen, const Map *map, Log *log);
// Does one step of building the shaders that the level can need, and returns how many are left.
uint32_t screen_build_shaders(Screen *screen, const Level *level, const Cvars *cvars);
// Begins a frame, draws the level as its entities were last updated, and returns the view used.
wisp_view screen_draw_level(Screen *screen, Level *level, const Cvars *cvars);

#endif
