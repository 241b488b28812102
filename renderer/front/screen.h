// The front end for 2D pictures. They form one batch, in pixels from the viewport's top left. Both
// functions return false if memory runs out.
#ifndef RENDERER_FRONT_SCREEN_H
#define RENDERER_FRONT_SCREEN_H

#include "renderer/front/draw_state.h"

// Empties the list and starts its batch.
bool screen_begin(QuadList *list);
bool screen_add_picture(QuadList *list, const Atlas *atlas, const wisp_options *options,
                        const wisp_picture *picture);

#endif
