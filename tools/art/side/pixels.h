// Drawing as a pixel artist does, with short ramps of colour and no blur. Y runs down.
#ifndef TOOLS_ART_SIDE_PIXELS_H
#define TOOLS_ART_SIDE_PIXELS_H

#include "tools/art/kit/canvas.h"

// Colours from dark to light, as 0xRRGGBB. The ramp ends at the first 0.
typedef struct ColorRamp {
    uint32_t colors[12];
} ColorRamp;

// Draws the ramp's colour for a `light` from 0 to 1, with dithering where two colours meet.
void put_shade(FloatCanvas canvas, int32_t x, int32_t y, const ColorRamp *ramp, float light);
void put_color(FloatCanvas canvas, int32_t x, int32_t y, uint32_t color);

// A tapering line, lit from the left and above. `grain` streaks it like bark.
typedef struct Stroke {
    vec2s from, to;
    float from_radius, to_radius;
    float light, grain;
} Stroke;

void put_stroke(FloatCanvas canvas, const ColorRamp *ramp, Stroke stroke);

// `rows` ends with a null. Each letter in `letters` stands for the colour at its place in `colors`.
void put_pattern(FloatCanvas canvas, int32_t left, int32_t top, const char *const *rows,
                 const char *letters, const uint32_t *colors);

#endif
