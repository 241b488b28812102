// Drawing a list of quads: one instanced call for each batch.
#ifndef RENDERER_BACK_SPRITE_PASS_H
#define RENDERER_BACK_SPRITE_PASS_H

#include "renderer/back/backend.h"
#include "renderer/front/quads.h"

// Adds its draw calls to *draws.
wisp_status sprite_pass_draw(Backend *backend, const PassView *pass, const QuadList *list,
                             GLuint pages, uint32_t *draws);

// The same in steps, for a pass that draws other things between the parts of a batch. The upload is
// false if the driver has no room.
bool sprite_pass_upload(Backend *backend, const QuadList *list);
wisp_status sprite_pass_draw_batch(Backend *backend, const PassView *pass, const Batch *batch,
                                   GLuint pages, uint32_t *draws);

#endif
