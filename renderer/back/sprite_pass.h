// Drawing a list of quads: one instanced call for each batch.
#ifndef RENDERER_BACK_SPRITE_PASS_H
#define RENDERER_BACK_SPRITE_PASS_H

#include "renderer/back/backend.h"
#include "renderer/front/quads.h"

// Adds its draw calls to *draws.
wisp_status sprite_pass_draw(Backend *backend, const PassView *pass, const QuadList *list,
                             GLuint pages, uint32_t *draws);

#endif
