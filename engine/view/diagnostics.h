// The panels that answer "why is it slow", "why does it float" and "where did the memory go". Each
// function adds to the screen's overlay.
#ifndef ENGINE_VIEW_DIAGNOSTICS_H
#define ENGINE_VIEW_DIAGNOSTICS_H

#include "engine/view/screen.h"

// For r_speeds: the last frame's time, draw calls and memory.
void panel_speeds(Screen *screen);
// For r_showbounds: the quads and origins of the nearest sprites in sight.
void panel_bounds(Screen *screen, const Level *level, const wisp_view *view);
// For r_showatlas: frames the images of the largest sprites, each in the colour of its name.
void panel_atlas(Screen *screen, const SpriteSet *sprites, const wisp_view *view);

#endif
