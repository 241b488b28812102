// The front end for 2D pictures. They form one batch, in pixels from the viewport's top left.
#ifndef RENDERER_FRONT_SCREEN_H
#define RENDERER_FRONT_SCREEN_H

#include "renderer/front/draw_state.h"
#include "renderer/front/quads.h"

static inline void screen_begin(QuadList *list) {
    list->quads.count = list->needs = 0;
}

// Returns false if memory runs out.
bool screen_add_picture(QuadList *list, const Atlas *atlas, const wisp_options *options,
                        const wisp_picture *picture);

#endif
