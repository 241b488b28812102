// The setup that every drawing pass shares: the viewport, the depth state and the uniforms.
#ifndef RENDERER_BACK_PASS_H
#define RENDERER_BACK_PASS_H

#include "renderer/back/lighting.h"
#include "renderer/front/quads.h"

// The view and the lighting that a pass draws with.
typedef struct PassView {
    const wisp_view *view;
    const Camera *camera;
    wisp_texture_mode texture_mode;
    const FrameLighting *lighting;   // null outside a prepared frame
    const wisp_weighting *weighting; // null outside wisp_draw_weighted
} PassView;

typedef enum DepthUse { DEPTH_NONE, DEPTH_TEST, DEPTH_WRITE, DEPTH_ONLY } DepthUse;

// Sets the viewport and the depth state. Blending is on unless the pass writes depth.
void pass_begin(const RenderBackend *backend, const PassView *pass, DepthUse depth);

// Makes a shader variant current, and sets its uniforms for the view and the lighting.
wisp_status pass_use_program(RenderBackend *backend, const PassView *pass, const ShaderPair *shader,
                             Features variant);

#endif
