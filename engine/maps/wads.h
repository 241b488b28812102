// The texture WADs, Quake's and Half-Life's, that a map's worldspawn names.
#ifndef ENGINE_MAPS_WADS_H
#define ENGINE_MAPS_WADS_H

#include "common/reader.h"
#include "engine/maps/finder.h"

enum { MIPTEX_NAME_BYTES = 16 };

// A texture as BSPs and WADs store it. It points into the file.
typedef struct Miptex {
    char name[MIPTEX_NAME_BYTES + 1];
    uint32_t width, height;
    const uint8_t *indexes; // null if they are left to a WAD
    const uint8_t *palette; // null for Quake's
} Miptex;

// `from` starts at its header. False if it runs past the end.
bool miptex_read(Reader from, bool has_palette, Miptex *miptex);

typedef struct WadLump WadLump;

typedef struct Wads {
    Finder *finder;
    ARRAY(wisp_file) files;
    size_t bytes;         // of them all
    ARRAY(WadLump) lumps; // the first with each name
    Index names;
} Wads;

// One that is missing, damaged or past a limit warns, and is done without.
Wads wads_open(Finder *finder);
void wads_close(Wads *wads);

bool wads_have(const Wads *wads, const char *name);
// From the first WAD that has it. Empty if there is none, or, with a warning, if it is cut short.
Miptex wads_read(const Wads *wads, const char *name);

#endif
