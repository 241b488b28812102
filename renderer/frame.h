// Drawing lists of quads, which several of the public calls share.
#ifndef RENDERER_FRAME_H
#define RENDERER_FRAME_H

#include "renderer/renderer.h"

// Sets the viewport and depth state for the list, and captures the scene's depth if the list has
// soft sprites. The host's state must already be saved. Returns false if the driver has no memory.
bool begin_quad_pass(wisp_renderer *renderer, const PassView *pass, const QuadList *list,
                     DepthUse depth);
// Draws the list as a whole pass, saving and restoring the host's state.
wisp_status draw_quad_list(wisp_renderer *renderer, const PassView *pass, const QuadList *list,
                           DepthUse depth, uint32_t *draws);
// Draws renderer->screen in the same way.
wisp_status draw_screen_list(wisp_renderer *renderer, const int32_t viewport[4]);

#endif
