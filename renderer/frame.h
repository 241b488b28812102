// Drawing lists of quads, which several of the public calls share.
#ifndef RENDERER_FRAME_H
#define RENDERER_FRAME_H

#include "renderer/renderer.h"

// Warns once if the driver will clamp the viewport, which distorts the picture.
void warn_of_large_viewport(wisp_renderer *renderer, const int32_t viewport[4]);
// Returns why the scene's depth could not be captured, as the end of a sentence.
const char *describe_depth_capture(DepthCapture capture);

// Sets the viewport and depth state for the list, and captures the scene's depth if the list has
// soft sprites. The host's state must already be saved. WISP_ERROR_MEMORY means that there was no
// memory for the depth, and the list can still be drawn with hard edges.
wisp_status begin_sprite_pass(wisp_renderer *renderer, const PassView *pass, const BatchList *list,
                              DepthUse depth);
// Draws the list as a whole pass, saving and restoring the host's state.
wisp_status draw_batch_list(wisp_renderer *renderer, const PassView *pass, const BatchList *list,
                            DepthUse depth, uint32_t *draws);
// Draws renderer->screen in the same way.
wisp_status draw_screen_list(wisp_renderer *renderer, const int32_t viewport[4]);

#endif
