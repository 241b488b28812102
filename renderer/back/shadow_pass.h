// Draws the shadow maps, and runs the two full-screen passes that read them.
#ifndef RENDERER_BACK_SHADOW_PASS_H
#define RENDERER_BACK_SHADOW_PASS_H

#include "renderer/back/lighting.h"
#include "renderer/back/world_mesh.h"

// Allocates the maps that `has_sun` and `has_cubes` claim. It changes the draw framebuffer.
bool shadow_pass_reserve(const RenderBackend *backend, FrameLighting *lighting);

// Each function below adds its draw calls to *draws. `occluders` is the world that blocks light,
// and may be null.
wisp_status shadow_pass_draw(RenderBackend *backend, const PassView *pass, FrameLighting *lighting,
                             wisp_world *occluders, uint32_t *draws);
wisp_status shadow_pass_darken(RenderBackend *backend, const PassView *pass, float map_light,
                               uint32_t *draws);
wisp_status shadow_pass_show(RenderBackend *backend, const PassView *pass, uint32_t *draws);

#endif
