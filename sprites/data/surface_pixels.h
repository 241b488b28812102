// Makes the pixels of a surface map, which shaders/surface_light.glsl reads.
//
// Red and green are the normal's parts to the right and up, with 128 for 0. Blue is the brightmap.
// The alpha is that of the sprite's own image, so both are trimmed, reduced, tiled and filtered
// alike. An image of a surface map holds only the pixels of its trim.
#ifndef SPRITES_DATA_SURFACE_PIXELS_H
#define SPRITES_DATA_SURFACE_PIXELS_H

#include "sprites/data/sprite.h"

enum { FIRST_FULLBRIGHT = 224 }; // in Quake's palette

// Returns a sprite with the shape of this one, whose pixels are all clear. Returns null if memory
// runs out.
Sprite *surface_create(const Sprite *sprite);
// Takes the alpha of the sprite's image. The surface starts flat and with no light of its own.
void surface_begin_image(Image *surface, const Image *image);

// Whether the map has the proportions of the image, to within a pixel of the smaller one.
bool map_fits(const wisp_image_info *map, const wisp_image_info *image);
// Both stretch the map over the whole image. Its clear pixels are dark and flat.
void surface_add_brightmap(Image *surface, const Image *map);
void surface_add_normals(Image *surface, const Image *map, bool is_green_down);
// Brightens the image's pixels whose colour is among the palette's fullbrights, and not among its
// other colours.
void surface_add_fullbrights(Image *surface, const Image *image, const uint8_t palette[768]);

// Hashes the finished pixels.
void surface_finish_image(Image *surface);

// Overwrites a whole image with the map, at the image's resolution.
void stretch_map(Image *image, const Image *map, SpriteMapKind kind);

#endif
