// Turns a Bsp's textures into the materials of its mesh. A loader first adds each texture by name,
// which decides its role. The texels then come from the BSP file itself, or texture_files.c finds
// them in an image or a WAD, and what is still empty gets a checker. sky_box.c and translucency.c
// adjust the materials once the mesh exists.
#ifndef ENGINE_MAPS_TEXTURES_TEXTURES_H
#define ENGINE_MAPS_TEXTURES_TEXTURES_H

#include "engine/maps/bsp/bsp_load.h"
#include "engine/maps/textures/miptex.h"

enum { MAX_TEXTURES = 4096 };
enum { NUMBERED_FRAMES = 10 }; // an animation by name runs from +0NAME to +9NAME

// Adds a texture, and a material with the same index that has no texels yet.
void textures_add(const BspLoad *load, const char *name);
// The index of the texture with that name in any letter case, or INDEX_NONE.
size_t textures_find(const Bsp *bsp, const char *name);
// Returns INDEX_NONE if the texture is new and the map already has MAX_TEXTURES.
size_t textures_find_or_add(const BspLoad *load, const char *name);

// Allocates texels, and counts them against the map's limit. Logs a failure and returns null.
Rgba *textures_allocate(BspLoad *load, const BspTexture *texture, uint32_t width, uint32_t height);
// Adds a frame to the texture at `index`, and returns its texels for the caller to fill. The first
// frame goes into the texture's own material, and each later one into a new material. `*material`
// is the previous frame's material, and is set to the new frame's. Logs a failure and returns null.
Rgba *textures_add_frame(BspLoad *load, uint32_t index, uint32_t *material, uint32_t width,
                         uint32_t height);
// Gives the texture at `index` the texels of a paletted texture. Logs a failure.
bool textures_paint_miptex(BspLoad *load, uint32_t index, const Miptex *miptex);
// Gives a checker to each texture that still has no texels, and links numbered frames into
// animations. Logs a failure.
bool textures_complete(BspLoad *load);

// For a numbered name such as +0lava, returns the name that is `steps` frames later, which the
// caller frees. Returns null for any other name.
char *texture_later_frame(const char *name, int steps);
// Logs one warning that names the missing textures that are drawn.
void textures_warn_of_missing(const BspLoad *load);

#endif
