#ifndef ENGINE_VIEW_DRAW_H
#define ENGINE_VIEW_DRAW_H

#include "engine/app/engine.h"

typedef enum Dressing { DRAW_CLEAN, DRAW_WITH_HUD, DRAW_WITH_CONSOLE } Dressing;

// Draws the game as it is now, without presenting it or moving the clock.
void draw_frame(Engine *engine, Dressing dressing);

#endif
