// Drawing lists of quads, which several of the public calls share.
#ifndef RENDERER_FRAME_H
#define RENDERER_FRAME_H

#include "renderer/renderer.h"

// Readies the borrowed state for the list. False if the driver has no room.
bool begin_quad_pass(wisp_renderer *renderer, const PassView *pass, const QuadList *list,
                     DepthUse depth);
// One whole pass, under borrowed state.
wisp_status draw_quad_list(wisp_renderer *renderer, const PassView *pass, const QuadList *list,
                           DepthUse depth, uint32_t *draws);
// The same for renderer->screen.
wisp_status draw_screen_list(wisp_renderer *renderer, const int32_t viewport[4]);

#endif
