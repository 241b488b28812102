// Reads a texture in the form that BSP files and WADs store it.
#ifndef ENGINE_MAPS_TEXTURES_MIPTEX_H
#define ENGINE_MAPS_TEXTURES_MIPTEX_H

#include "common/reader.h"

enum { MIPTEX_NAME_BYTES = 16 };

// The pointers lead into the file's bytes.
typedef struct Miptex {
    char name[MIPTEX_NAME_BYTES + 1];
    uint32_t width, height;
    const uint8_t *indexes; // a palette index for each texel; null if the texels are in a WAD
    const uint8_t *palette; // 256 RGB colours; null if the texture uses Quake's palette
} Miptex;

// `from` starts at the texture's header. Returns false if the texture runs past its end.
bool miptex_read(Reader from, bool has_palette, Miptex *miptex);

#endif
