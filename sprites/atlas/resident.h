// One sprite's images as they stand in the atlas.
#ifndef SPRITES_ATLAS_RESIDENT_H
#define SPRITES_ATLAS_RESIDENT_H

#include "sprites/atlas/store.h"
#include "sprites/library.h"

typedef struct Box {
    float left, top, right, bottom;
} Box;

// How far past the visible pixels a filter can show them.
typedef enum Reach { REACH_TEXEL, REACH_MIP_TEXEL, REACH_SMOOTH, REACH_COUNT } Reach;

// One copy of one image. Lengths are in the image's pixels, from its top left.
typedef struct Placement {
    Copy *copy;
    float texel; // the side of one
    float x, y;  // of the copy's first texel
    Box drawn[REACH_COUNT];
} Placement;

typedef struct Resident {
    Placement *placements; // owned; each image's, finest first; null if the sprite is not stored
    uint32_t *first;       // owned; image i has placements first[i] to first[i + 1] - 1
    uint32_t placement_count;
    uint32_t halvings;
    bool budgeted;
} Resident;

// Packs and uploads the asset's sprite. False, with nothing held, if memory runs out.
bool resident_create(Resident *resident, Store *store, Asset *asset, const wisp_host *host,
                     uint32_t halvings);
void resident_destroy(Resident *resident, Store *store);

#endif
