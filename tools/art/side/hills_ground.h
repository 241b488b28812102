// The terrain of the painted level: its shape, and its turf and rock.
#ifndef TOOLS_ART_SIDE_HILLS_GROUND_H
#define TOOLS_ART_SIDE_HILLS_GROUND_H

#include "tools/art/kit/canvas.h"

enum { HILLS_WIDTH = 1600, HILLS_HEIGHT = 400 }; // in pixels

// These return the y of the ground under the open sky, and of the cave's floor.
float hills_surface(float x);
float hills_cave_floor(float x);

void paint_cave_wall(FloatCanvas background);
void paint_ground(FloatCanvas solid);

#endif
