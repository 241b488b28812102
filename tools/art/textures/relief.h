// Textures that tile, drawn as a colour and a height and then lit. Two pixels are one world unit.
#ifndef TOOLS_ART_TEXTURES_RELIEF_H
#define TOOLS_ART_TEXTURES_RELIEF_H

#include "tools/art/kit/film.h"

typedef struct Texel {
    vec3s color;
    float height; // in pixels
    bool is_hole;
} Texel;

// `u` and `v` run from 0 to 1, from the top left.
typedef Texel Surface(float u, float v);

// As textures/wisp/NAME.png.
void save_relief(const char *name, int32_t width, int32_t height, Surface *surface);

// Noise that tiles, with so many features across and down.
float grain(float u, float v, float across, float down, int octaves);

#endif
