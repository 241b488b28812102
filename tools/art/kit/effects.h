// Fire and magic, which several sprites share. Each loops as the phase goes from 0 to 1.
#ifndef TOOLS_ART_KIT_EFFECTS_H
#define TOOLS_ART_KIT_EFFECTS_H

#include "tools/art/kit/canvas.h"

// Goes from black through red and yellow to white, as `heat` goes from 0 to 1.
vec3s fire_color(float heat);
// Goes from black through blue to white, as `strength` goes from 0 to 1.
vec3s magic_color(float strength);

// Paints one flame that fills the picture, with its root at y = -0.85.
PaintFunction paint_flame;

// Returns the strength of a ball of magic, from 1 at its middle to 0 at a distance of 1.
float magic_ball(float x, float y, float phase);

#endif
