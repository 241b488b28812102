// Writes Doom WADs lump by lump.
#ifndef TESTS_SUPPORT_WAD_BUILDER_H
#define TESTS_SUPPORT_WAD_BUILDER_H

#include "tests/support/images.h"

// A WAD that is being written. A zeroed one is empty.
typedef struct WadPlan {
    Writer lumps, directory;
} WadPlan;

// Takes ownership of the data.
void wad_lump(WadPlan *wad, const char *name, Writer data);
// Adds a PLAYPAL in which colour i is (i, 255 - i, 0).
void wad_palette(WadPlan *wad);
// Adds a patch 8 wide and 10 tall with offsets 2, 7. Its first column is clear, and the others have
// that palette index.
void wad_patch(WadPlan *wad, const char *name, uint8_t index);
Writer wad_end(WadPlan *wad);

// MONS has the letters A and B with eight rotations in mirrored pairs, and C with none. The index
// of a lump is 10 for each letter past A, plus its rotation.
Writer wad_monster(void);

static inline Rgba wad_color(int index) {
    return RGB((uint8_t)index, (uint8_t)(255 - index), 0);
}

#endif
