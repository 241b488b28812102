// Handing a frame's lights, shadow maps and depth to the shaders that use shaders/lighting.glsl.
#ifndef RENDERER_BACK_LIGHTING_H
#define RENDERER_BACK_LIGHTING_H

#include "renderer/back/render_target.h"
#include "renderer/front/casters.h"

typedef struct FrameLighting {
    LightList lights;
    CasterLists casters;
    wisp_options options;                    // that they were prepared with
    RenderTarget sun, receiver_depth, cubes; // see shaders/lighting.glsl
    RenderTarget depth_copy, translucent_depth;
    bool has_sun, has_cubes, has_receiver_depth; // drawn for this frame
    bool draws_far_side;                         // the side that FEATURE_DEPTH_SPLIT draws now
    GLuint scene_depth; // the host's texture or the copy; 0 if there is neither
} FrameLighting;

void lighting_free(FrameLighting *lighting, const RenderBackend *backend);

// Those of FEATURES_LIGHTING that the frame has.
uint32_t lighting_features(const FrameLighting *lighting);

// Finds the depth of what is drawn so far. False if the driver has no room for the copy.
bool lighting_capture_depth(FrameLighting *lighting, const RenderBackend *backend,
                            const wisp_view *view);

// Sets the current program's uniforms, and binds the textures that its features read.
void lighting_apply(const FrameLighting *lighting, const RenderBackend *backend,
                    const wisp_view *view, const ShaderProgram *program);

#endif
