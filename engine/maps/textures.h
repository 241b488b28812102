// A Bsp's textures as materials. A texture's name decides what it is for, and its texels come from
// the map itself, an image or a WAD.
#ifndef ENGINE_MAPS_TEXTURES_H
#define ENGINE_MAPS_TEXTURES_H

#include "engine/maps/bsp.h"
#include "engine/maps/wads.h"

enum { MOST_TEXTURES = 4096, NUMBERED_FRAMES = 10 };

// Adds a texture, and a material of the same number that has no texels yet.
void textures_add(const BspLoad *load, const char *name);
// The number of the one with that name, in any letter case, or INDEX_NONE.
size_t textures_look_up(const Bsp *bsp, const char *name);
// Finds or adds one. INDEX_NONE if there would be too many.
size_t textures_name(const BspLoad *load, const char *name);

// These give a texture its texels, and log a failure.
Rgba *textures_allocate(BspLoad *load, const BspTexture *texture, uint32_t width, uint32_t height);
bool textures_paint_miptex(BspLoad *load, uint32_t index, const Miptex *miptex);
// Gives texels to fill for the texture's material, or else for a new one that follows `*material`
// in its animation and takes its place there.
Rgba *textures_make_room(BspLoad *load, uint32_t index, uint32_t *material, uint32_t width,
                         uint32_t height);

// Looks in images and WADs for the textures that have no texels, and leaves checkers for the rest.
bool textures_find(BspLoad *load);
// For textures_find: the checkers, and the rings of numbered frames.
bool textures_complete(BspLoad *load);
// The name that many frames after one such as +0lava, or null for any other. The caller frees it.
char *texture_later_frame(const char *name, int steps);

// Replaces the sky, if the worldspawn names a sky box.
void textures_hang_sky_box(const BspLoad *load);
// Warns, once, of the checkers that are in use.
void textures_warn_of_missing(const BspLoad *load);

#endif
