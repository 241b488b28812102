// Draws 2D pictures, in one instanced draw call.
#ifndef RENDERER_BACK_SCREEN_PASS_H
#define RENDERER_BACK_SCREEN_PASS_H

#include "renderer/back/pass.h"

extern const ShaderPair SCREEN_QUAD_SHADER;

// The list must not be empty. Adds the draw call to *draws.
wisp_status screen_pass_draw(RenderBackend *backend, const PassView *pass, const QuadList *list,
                             const ImageStore *store, uint32_t *draws);

#endif
