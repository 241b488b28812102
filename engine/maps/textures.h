// A Bsp's textures as materials. A texture's name decides what it is for, and its texels come from
// the map itself, an image or a WAD.
#ifndef ENGINE_MAPS_TEXTURES_H
#define ENGINE_MAPS_TEXTURES_H

#include "engine/maps/bsp.h"

enum { MOST_TEXTURES = 4096, MIPTEX_NAME_BYTES = 16 };

// A texture as BSPs and WADs store it. It points into the file.
typedef struct Miptex {
    char name[MIPTEX_NAME_BYTES + 1];
    uint32_t width, height;
    const uint8_t *indexes; // null if they are left to a WAD
    const uint8_t *palette; // null for Quake's
} Miptex;

// `from` starts at its header. False if it runs past the end.
bool miptex_read(Reader from, bool has_palette, Miptex *miptex);

// Adds a texture, and a material of the same number that has no texels yet.
void textures_add(const BspLoad *load, const char *name);
// Finds or adds one. False if there would be too many.
bool textures_name(const BspLoad *load, const char *name, uint32_t *index);

// These give a texture its texels, and log a failure.
bool textures_paint_miptex(BspLoad *load, uint32_t index, const Miptex *miptex);
// Gives texels to fill for the texture's material, or else for a new one that follows `*material`
// in its animation and takes its place there.
Rgba *textures_make_room(BspLoad *load, uint32_t index, uint32_t *material, uint32_t width,
                         uint32_t height);

// Looks in images and WADs for the textures that have no texels, and leaves checkers for the rest.
bool textures_find(BspLoad *load);
// For textures_find: the checkers, and the rings of numbered frames.
bool textures_complete(BspLoad *load);
// Where a frame's name, such as +0lava, has its digit; else null.
const char *texture_frame_digit(const char *name);

// Sets how clear the liquids are. False if all are opaque.
bool textures_clear_liquids(const BspLoad *load);
// Turns the material into a still one that is this clear.
bool textures_copy_clear(BspLoad *load, uint32_t *material, float clearness);
// Replaces the sky, if the worldspawn names a sky box.
void textures_hang_sky_box(const BspLoad *load);
// Warns, once, of the checkers that are in use.
void textures_warn_of_missing(const BspLoad *load);

#endif
