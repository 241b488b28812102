// Draws a list of quads, with one instanced draw call for each batch.
#ifndef RENDERER_BACK_SPRITE_PASS_H
#define RENDERER_BACK_SPRITE_PASS_H

#include "renderer/back/pass.h"
#include "renderer/front/quads.h"

// Uploads and draws the list. Adds its draw calls to *draws.
wisp_status sprite_pass_draw(RenderBackend *backend, const PassView *pass, const QuadList *list,
                             GLuint pages, uint32_t *draws);

// These are the two steps of sprite_pass_draw, for a pass that draws other things between the parts
// of a batch. The upload returns false if the driver has no memory.
bool sprite_pass_upload(RenderBackend *backend, const QuadList *list);
wisp_status sprite_pass_draw_batch(RenderBackend *backend, const PassView *pass,
                                   const QuadBatch *batch, GLuint pages, uint32_t *draws);

#endif
