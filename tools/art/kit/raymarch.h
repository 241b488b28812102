// Rendering a model by raymarching, with an orthographic camera and fixed key and rim lights.
#ifndef TOOLS_ART_KIT_RAYMARCH_H
#define TOOLS_ART_KIT_RAYMARCH_H

#include "tools/art/kit/canvas.h"
#include "tools/art/kit/sdf.h"

typedef struct SdfView {
    float yaw, pitch; // the camera's place in degrees: 0 is in front, and a positive pitch is above
    float zoom;       // pixels per unit
    vec2s origin;     // the pixel at which the model's origin appears
    vec3s lamp, lamp_color; // an optional point light, in the model's space
    FloatCanvas glow;       // optional; it gets those of the picture's pixels that emit light
} SdfView;

// Composites the picture over the canvas.
void raymarch_model(FloatCanvas canvas, const SdfModel *model, SdfView view);

#endif
