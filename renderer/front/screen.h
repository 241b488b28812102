// The front end for drawing on the screen: one batch, in pixels from the top left. These give false
// when memory runs out.
#ifndef RENDERER_FRONT_SCREEN_H
#define RENDERER_FRONT_SCREEN_H

#include "renderer/front/draw_state.h"

// Empties the list.
bool screen_begin(QuadList *list);
bool screen_add_picture(QuadList *list, const Atlas *atlas, const wisp_options *options,
                        const wisp_picture *picture);

#endif
