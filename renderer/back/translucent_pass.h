// Draws the blended sprites together with a world's translucent surfaces and pictures.
#ifndef RENDERER_BACK_TRANSLUCENT_PASS_H
#define RENDERER_BACK_TRANSLUCENT_PASS_H

#include "renderer/back/lighting.h"
#include "renderer/back/world_pass.h"

typedef struct TranslucentPass {
    RenderBackend *backend;
    const PassView *pass;
    FrameLighting *lighting;
    const BatchList *sprites; // at most one batch, sorted far to near
    wisp_world *world;
    HostSurfaceList surfaces;
    wisp_stats *stats; // receives the counts of draw calls
} TranslucentPass;

// Allocates the texture that FEATURE_DEPTH_SPLIT reads. It may change the draw framebuffer.
bool translucent_pass_reserve(const RenderBackend *backend, FrameLighting *lighting,
                              const int32_t viewport[4]);
wisp_status translucent_pass_draw(const TranslucentPass *work);

#endif
