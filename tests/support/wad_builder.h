// Writing Doom WADs lump by lump.
#ifndef TESTS_SUPPORT_WAD_BUILDER_H
#define TESTS_SUPPORT_WAD_BUILDER_H

#include "tests/support/images.h"

// Zero is an empty one.
typedef struct WadPlan {
    Writer lumps, directory;
} WadPlan;

// Takes the data.
void wad_lump(WadPlan *wad, const char *name, Writer data);
// Colour i is (i, 255 - i, 0).
void wad_palette(WadPlan *wad);
// 8 wide and 10 tall with offsets 2, 7. Its first column is clear, and the others have that index.
void wad_patch(WadPlan *wad, const char *name, uint8_t index);
Writer wad_end(WadPlan *wad);

// MONS has the letters A and B with eight rotations in mirrored pairs, and C with none. The index
// of a lump is 10 for each letter past A, plus its rotation.
Writer wad_monster(void);

static inline Rgba wad_color(int index) {
    return RGB((uint8_t)index, (uint8_t)(255 - index), 0);
}

#endif
