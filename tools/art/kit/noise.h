// Random numbers and noise. They are hashes of their arguments, so each run gives the same values.
#ifndef TOOLS_ART_KIT_NOISE_H
#define TOOLS_ART_KIT_NOISE_H

#include "tools/art/kit/math.h"

// Returns a number from 0 to 1 that depends only on the two arguments.
float random_unit(int32_t first, int32_t second);

// Gradient noise, from about -1 to 1, with features one unit across. Each further octave adds
// features of half the size.
float noise(vec3s at, int octaves);
// Gradient noise that repeats along each axis whose period is a whole number above 0.
float periodic_noise(vec3s at, vec3s period, int octaves);
// Rounded lumps with creases between them, from 0 to about 1.
float billow_noise(vec3s at, int octaves);

// A point's place in a Voronoi diagram that has one scattered seed in each unit square.
typedef struct VoronoiCell {
    vec2s offset; // from the nearest seed
    float border; // the distance to the nearest other cell
    float random; // from 0 to 1, and the same all over the cell
} VoronoiCell;

// The diagram repeats every `period` units, or never if that is 0.
VoronoiCell voronoi_cell(float x, float y, int32_t period);

#endif
