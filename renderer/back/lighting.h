// Passes a frame's lights, shadow maps and depth textures to the code in shaders/lighting.glsl.
#ifndef RENDERER_BACK_LIGHTING_H
#define RENDERER_BACK_LIGHTING_H

#include "renderer/back/depth_resolve.h"
#include "renderer/back/render_target.h"
#include "renderer/front/casters.h"

enum { KNOWN_SOURCES = 4 }; // a host may alternate between several framebuffers

typedef struct FrameLighting {
    FrameLights lights;
    CasterLists casters;
    wisp_options options; // the options that the frame was prepared with
    RenderTarget sun, sun_cells, receiver_depth,
        cubes; // shaders/lighting.glsl describes their texels
    RenderTarget depth_copy, translucent_depth;
    ResolvedDepth resolved_depth; // in place of `depth_copy`, for a multisampled framebuffer
    bool has_sun, has_cubes, has_receiver_depth; // true once drawn for this frame
    bool reaches_all;    // every surface counts as lit and shadowed, for a rehearsal
    bool draws_far_side; // which side FEATURE_DEPTH_SPLIT keeps
    GLuint scene_depth;  // the host's depth texture or wisp's copy; 0 if there is neither
    // With host_resets_state, the driver is asked about a source of depth only until it has worked.
    // These are the latest that did, and a framebuffer is stored as its name plus 1.
    uint64_t good_depth_textures[KNOWN_SOURCES], good_framebuffers[KNOWN_SOURCES];
} FrameLighting;

typedef enum DepthCapture {
    DEPTH_CAPTURED,
    DEPTH_BAD_TEXTURE, // the view's depth texture does not exist
    DEPTH_NOT_COPIED,  // the driver cannot copy this framebuffer's depth
    DEPTH_NO_MEMORY,   // the driver refused the texture to copy it to, which is logged once
} DepthCapture;

void lighting_free(FrameLighting *lighting, const RenderBackend *backend);

// Returns the bits of FEATURES_LIGHTING that apply to this frame.
Features lighting_features(const FrameLighting *lighting);

// Sets `scene_depth` to the depth of what has been drawn so far, copying it from the framebuffer if
// the view has no depth texture. Any result but DEPTH_CAPTURED leaves it 0.
DepthCapture lighting_capture_depth(FrameLighting *lighting, const RenderBackend *backend,
                                    const wisp_view *view);

// Sets the current program's uniforms, and binds the textures that its features read.
void lighting_apply(const FrameLighting *lighting, const RenderBackend *backend,
                    const wisp_view *view, const ShaderProgram *program);

#endif
