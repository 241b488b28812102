// Trees, ruins and other props in pixel art. Each stands on the pixel `foot`. `light` runs from 0
// to 1, and is about a half for a prop in the player's plane.
#ifndef TOOLS_ART_SIDE_HILLS_PROPS_H
#define TOOLS_ART_SIDE_HILLS_PROPS_H

#include "tools/art/side/pixels.h"

void put_oak(FloatCanvas canvas, vec2s foot, float height, float light);
void put_pine(FloatCanvas canvas, vec2s foot, float height, const ColorRamp *ramp);
void put_bush(FloatCanvas canvas, vec2s foot, float radius, float light);
void put_tuft(FloatCanvas canvas, vec2s foot, float height, float light);
void put_vine(FloatCanvas canvas, vec2s top, float length, float light);
void put_masonry(FloatCanvas canvas, vec2s foot, vec2s size, float light, bool is_broken);
void put_arch(FloatCanvas canvas, vec2s foot, float radius, float light);
void put_crystals(FloatCanvas canvas, vec2s foot, float height);
void put_mushroom(FloatCanvas canvas, vec2s foot, float height);
void put_lantern(FloatCanvas canvas, vec2s foot);
// Brightens the pixels that have been drawn around `center`.
void put_halo(FloatCanvas canvas, vec2s center, float radius, uint32_t color);

extern const ColorRamp LEAVES;

#endif
