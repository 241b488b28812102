// Draws one frame: the level first, and then the layers of the overlay.
#ifndef ENGINE_RUNTIME_FRAME_H
#define ENGINE_RUNTIME_FRAME_H

#include "engine/runtime/engine.h"

// Each value draws all that the one before it does.
typedef enum FrameLayers { DRAW_CLEAN, DRAW_WITH_HUD, DRAW_WITH_CONSOLE } FrameLayers;

// Draws the game as it is now. It neither presents the frame nor moves the clock.
void draw_frame(Engine *engine, FrameLayers layers);
// Adds the editor's panel and any question to the overlay, which also lists their controls. It
// draws nothing, so it may be called between frames.
void engine_lay_out_inspector(Engine *engine);

#endif
