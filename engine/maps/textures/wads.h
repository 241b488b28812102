// The texture WADs that a map's worldspawn names, in Quake's WAD2 or Half-Life's WAD3 format.
#ifndef ENGINE_MAPS_TEXTURES_WADS_H
#define ENGINE_MAPS_TEXTURES_WADS_H

#include "engine/maps/textures/file_search.h"
#include "engine/maps/textures/miptex.h"

typedef struct WadTexture WadTexture;

typedef struct WadSet {
    FileSearch *search;
    ARRAY(wisp_file) files;
    size_t bytes;               // the total size of the files
    ARRAY(WadTexture) textures; // the first texture with each name
    Index names;                // finds a texture by its name
} WadSet;

// Reads the map's WADs. One that is missing, damaged or past a limit gives a warning and is left
// out.
WadSet wads_open(FileSearch *search);
void wads_close(WadSet *wads);

bool wads_have(const WadSet *wads, const char *name);
// Returns the texture from the first WAD that has it. The result is empty if none has it, or if it
// is cut short, which also gives a warning.
Miptex wads_read(const WadSet *wads, const char *name);

#endif
