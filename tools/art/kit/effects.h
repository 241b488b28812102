// Fire, smoke and magic, which several sprites share. Each repeats when the phase wraps.
#ifndef TOOLS_ART_KIT_EFFECTS_H
#define TOOLS_ART_KIT_EFFECTS_H

#include "tools/art/kit/film.h"

// From black through red and yellow to white, as `heat` goes from 0 to 1.
vec3s fire_color(float heat);
// Likewise through blue.
vec3s magic_color(float strength);

// One flame that fills the picture, with its root at y = -0.85.
Painter paint_flame;

// How strong a ball of magic is, from 1 at its middle to 0 at a distance of 1.
float magic_ball(float x, float y, float phase);

#endif
