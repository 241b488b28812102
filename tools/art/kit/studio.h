// Taking a picture of a model by marching rays at it, with no perspective.
#ifndef TOOLS_ART_KIT_STUDIO_H
#define TOOLS_ART_KIT_STUDIO_H

#include "tools/art/kit/clay.h"
#include "tools/art/kit/film.h"

typedef struct Shot {
    float yaw, pitch;       // where the eye is: 0 is in front, and a positive pitch is above
    float zoom;             // pixels to a unit
    vec2s origin;           // the pixel where the model's is
    vec3s lamp, lamp_color; // a light of the model's own, beside the studio's
} Shot;

// Lays it over what the image has.
void studio_shoot(Image image, const Model *model, Shot shot);

#endif
