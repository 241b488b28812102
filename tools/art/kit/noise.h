// Chance that comes out the same on every run.
#ifndef TOOLS_ART_KIT_NOISE_H
#define TOOLS_ART_KIT_NOISE_H

#include "tools/art/kit/math.h"

// From 0 to 1, and fixed for a pair of numbers.
float chance(int32_t first, int32_t second);

// Smooth, from about -1 to 1, with features one unit across. `octaves` adds ever finer ones.
float noise(vec3s at, int octaves);
// The same, but repeating along each axis whose period is a whole number above 0.
float looped_noise(vec3s at, vec3s period, int octaves);
// Rounded lumps with creases between them, from 0 to about 1.
float billows(vec3s at, int octaves);

// The plane divided among scattered points, one to a unit square.
typedef struct Cell {
    vec2s offset; // from the nearest point
    float border; // the distance to the next cell
    float luck;   // from 0 to 1, and the same all over the cell
} Cell;

// They repeat every `period` units.
Cell cell_at(float x, float y, int32_t period);

#endif
