// Handing a frame's lights, shadow maps and depth to the shaders that use shaders/lighting.glsl.
#ifndef RENDERER_BACK_LIGHTING_H
#define RENDERER_BACK_LIGHTING_H

#include "renderer/back/target.h"
#include "renderer/front/casters.h"

typedef struct Lighting {
    Lights lights;
    Casters casters;
    wisp_options options;         // that they were prepared with
    Target sun, sun_stops, cubes; // see shaders/lighting.glsl
    Target depth_copy, veil;
    bool has_sun, has_cubes, has_stops; // drawn for this frame
    bool is_behind_veil;                // the side that FEATURE_VEILED draws now
    GLuint scene_depth;                 // the host's texture or the copy; 0 if there is neither
} Lighting;

void lighting_free(Lighting *lighting, const Backend *backend);

// Those of FEATURES_LIGHTING that the frame has.
uint32_t lighting_features(const Lighting *lighting);

// Finds the depth of what is drawn so far. False if the driver has no room for the copy.
bool lighting_take_depth(Lighting *lighting, const Backend *backend, const wisp_view *view);

// Sets the current program's uniforms, and binds the textures that its features read.
void lighting_apply(const Lighting *lighting, const Backend *backend, const PassView *pass,
                    const Program *program);

#endif
