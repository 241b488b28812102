// Draws a list of 3D sprites, with one instanced draw call for each batch.
#ifndef RENDERER_BACK_SPRITE_PASS_H
#define RENDERER_BACK_SPRITE_PASS_H

#include "renderer/back/pass.h"
#include "renderer/front/batch_list.h"

extern const ShaderPair SPRITE_SHADER;

// Uploads and draws the list. Adds its draw calls to *draws.
wisp_status sprite_pass_draw(RenderBackend *backend, const PassView *pass, const BatchList *list,
                             uint32_t *draws);

// These are the two steps of sprite_pass_draw, for a pass that draws other things between the parts
// of a batch. The upload returns false if the driver has no memory.
bool sprite_pass_upload(RenderBackend *backend, FrameTexels *frame);
wisp_status sprite_pass_draw_batch(RenderBackend *backend, const PassView *pass,
                                   const BatchList *list, const SpriteBatch *batch,
                                   uint32_t *draws);

// Draws `runs` instances of that many quads with the current program.
void draw_runs(const RenderBackend *backend, uint32_t quads, uint32_t runs);

// Binds the atlas as the current program reads it. `filter` is the batch's, if it has only one.
void bind_atlas(const RenderBackend *backend, const PassView *pass, const ImageStore *store,
                wisp_filter filter);
// Clears those bindings, which would keep alive a texture that another context deletes.
void unbind_atlas(const RenderBackend *backend);

#endif
