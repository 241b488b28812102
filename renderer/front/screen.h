// The front end for drawing on the screen. Both fill the list with one batch, in pixels from the
// top left, and give false when memory runs out.
#ifndef RENDERER_FRONT_SCREEN_H
#define RENDERER_FRONT_SCREEN_H

#include "renderer/front/quads.h"

bool screen_build_pictures(QuadList *list, const Atlas *atlas, wisp_texture_mode default_mode,
                           const wisp_picture *pictures, size_t count);
bool screen_build_atlas_view(QuadList *list, const Atlas *atlas, float width, float height);

#endif
