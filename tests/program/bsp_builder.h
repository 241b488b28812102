// A tiny BSP, written from the format's layout.
//
// Its floor, at z = 0, is two slabs that run from y = -64 to 64, and everything above is empty:
//   x from -64 to 0: "stone", 32 texels square, with a gray (123) and then a white (235) half
//   x from 0 to 64:  a second texture of the same size
// A plane at x = 0 separates the two leaves above them. A third slab, brush model *1, lies at z = 8
// over x and y from -16 to 16 and has no texture. To the player, each model's floor is endless.
#ifndef TESTS_PROGRAM_BSP_BUILDER_H
#define TESTS_PROGRAM_BSP_BUILDER_H

#include "common/writer.h"

enum { INDEX_GRAY = 8, INDEX_BLUE = 208, INDEX_GLOWING_RED = 251, INDEX_WHITE = 15 };

// In the Half-Life version, colour i of the palette is (i, 0, 255), and the light's blue is halved.
typedef enum BspVersion { VERSION_29, VERSION_BSP2, VERSION_HALF_LIFE } BspVersion;

typedef struct BspPlan {
    BspVersion version;
    const char *world_keys;
    const char *first_texture;  // its name; "stone" if null
    const char *entities;       // the text of the entities that follow the worldspawn
    const char *second_texture; // its name; "stone" if null
    uint8_t second_indexes[2];  // the palette index of each half; both are gray if zero
    uint8_t light[2];           // each slab's lightmap; no lighting lump if both are zero
    uint8_t style;              // the light style of the second slab
    bool leaves_are_blind;      // the visibility data hides each leaf from the other
    bool has_pool;              // a leaf of water lies under the floor
    bool sees_pool;             // the visibility data includes the pool
    bool names_only;            // the texels are left to a WAD
    bool is_blue_shift;         // the planes come before the entities
} BspPlan;

Writer build_bsp(BspPlan plan);
// A WAD that holds the plan's second texture. It is a WAD3 if the plan is for Half-Life.
Writer build_texture_wad(BspPlan plan);

#endif
