// One sprite's images as they stand in the atlas.
#ifndef RENDERER_ATLAS_RESIDENT_H
#define RENDERER_ATLAS_RESIDENT_H

#include "renderer/atlas/store.h"
#include "sprites/library/slots.h"

// One copy of one image. Lengths are in the image's pixels, from its origin.
typedef struct Placement {
    Copy *copy;
    float texel;      // the side of one
    float x, y;       // of the copy's first texel
    bool is_mirror;   // the image is these texels, flipped about the origin
    bool is_tiled;    // the copy has more than one tile
    uint16_t page;    // of the first tile
    float to_page[4]; // likewise: texture coordinates are a place * [0, 1] + [2, 3]
    // What can show of it through a hard or a smooth filter, from the mip levels up to each one.
    Outline outlines[2][MIP_LEVELS];
} Placement;

typedef struct Resident {
    Sprite *sprite;        // held; null for no resident
    Placement *placements; // owned; each image's, finest first
    uint32_t *first;       // owned; image i has placements first[i] to first[i + 1] - 1
    uint32_t placement_count;
    uint32_t halvings;
    bool budgeted;
} Resident;

// A resident whose texels are still being written. Zero is none.
typedef struct Arrival {
    Resident resident;
    uint32_t image, placement; // that it has come to
    WriteMark mark;
    MipLevel level;
} Arrival;

// Finds slots for the asset's sprite. False, with nothing held, if memory runs out.
bool arrival_begin(Arrival *arrival, Store *store, const LibrarySlot *asset, uint32_t halvings);
// The asset must still have that sprite. Once this is done, the resident is the caller's to take.
Progress arrival_continue(Arrival *arrival, Store *store, wisp_library *library, uint32_t slot,
                          Allowance *allowance);
void arrival_destroy(Arrival *arrival, Store *store);
void resident_destroy(Resident *resident, Store *store);

#endif
