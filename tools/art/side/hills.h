// The painted level: a valley at sunset, with a cave under its hill.
#ifndef TOOLS_ART_SIDE_HILLS_H
#define TOOLS_ART_SIDE_HILLS_H

#include "tools/art/side/pixels.h"

enum { HILLS_WIDTH = 1600, HILLS_HEIGHT = 400 };

// The y of the ground under the sky, and of the cave's floor and roof.
float hills_surface(float x);
float hills_cave_floor(float x);
float hills_cave_roof(float x);
bool hills_in_cave(float x, float y);

void paint_distance(Image background);
void paint_cave_wall(Image background);
void paint_ground(Image solid);

// Props. Each stands on `foot`, and `light` is about a half for one in the player's plane.
void put_oak(Image image, vec2s foot, float height, float light);
void put_pine(Image image, vec2s foot, float height, const Ramp *ramp);
void put_bush(Image image, vec2s foot, float radius, float light);
void put_tuft(Image image, vec2s foot, float height, float light);
void put_vine(Image image, vec2s top, float length, float light);
void put_masonry(Image image, vec2s foot, vec2s size, float light, bool is_broken);
void put_arch(Image image, vec2s foot, float radius, float light);
void put_crystals(Image image, vec2s foot, float height);
void put_mushroom(Image image, vec2s foot, float height);
void put_lantern(Image image, vec2s foot);
// Brightens what is there already.
void put_halo(Image image, vec2s center, float radius, uint32_t color);

extern const Ramp LEAVES, BARK, STONE;

#endif
