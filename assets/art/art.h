// The program that draws the bundled art. `make art` runs it, and its output is committed.
#ifndef ASSETS_ART_ART_H
#define ASSETS_ART_ART_H

#include "encoders/encoders.h"

#include <cglm/struct.h>

// One point of a looping picture: x and y run from -1 to 1, y upward, and the phase from 0 to 1.
// Returns straight RGBA from 0 to 1.
typedef vec4s Painter(float x, float y, float phase);

Painter paint_flame, paint_crystal, paint_wisp, paint_smoke;

enum { FONT_WIDTH = 16 * 6, FONT_HEIGHT = 14 * 12 };

// White on clear: Latin-1 from the space on, sixteen glyphs of 6x12 to a row.
void draw_font(Rgba pixels[FONT_WIDTH * FONT_HEIGHT]);

#endif
