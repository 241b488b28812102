// Textures that tile, drawn as a colour and a height and then lit. Two pixels are one world unit.
#ifndef TOOLS_ART_TEXTURES_RELIEF_H
#define TOOLS_ART_TEXTURES_RELIEF_H

#include "tools/art/kit/math.h"

typedef struct ReliefTexel {
    vec3s color;
    float height; // in pixels
    bool is_hole;
} ReliefTexel;

// `u` and `v` run from 0 to 1, from the top left.
typedef ReliefTexel ReliefFunction(float u, float v);

// Lights the surface, and saves it as textures/wisp/NAME.png.
void save_relief(const char *name, int32_t width, int32_t height, ReliefFunction *surface);

// Noise that tiles. `across` and `down` are the number of features in each direction.
float tiling_noise(float u, float v, float across, float down, int octaves);

#endif
