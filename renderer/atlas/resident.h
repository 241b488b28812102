// One sprite's images as they stand in the atlas.
#ifndef RENDERER_ATLAS_RESIDENT_H
#define RENDERER_ATLAS_RESIDENT_H

#include "renderer/atlas/store.h"
#include "sprites/library/slots.h"

// One copy of one image. Lengths are in the image's pixels, from its origin.
typedef struct ImagePlacement {
    AtlasImage *atlas_image;
    float texel;      // the side of one
    float x, y;       // of the copy's first texel
    bool is_mirror;   // the image is these texels, flipped about the origin
    bool is_tiled;    // the copy has more than one tile
    uint16_t page;    // of the first tile
    float to_page[4]; // likewise: texture coordinates are a place * [0, 1] + [2, 3]
    // What can show of it through a hard or a smooth filter, from the mip levels up to each one.
    Outline outlines[2][MIP_LEVELS];
} ImagePlacement;

typedef struct ResidentSprite {
    Sprite *sprite;             // held; null for no resident
    ImagePlacement *placements; // owned; each image's, finest first
    uint32_t *first;            // owned; image i has placements first[i] to first[i + 1] - 1
    uint32_t placement_count;
    uint32_t halvings;
    bool budgeted;
} ResidentSprite;

// A resident whose texels are still being written. Zero is none.
typedef struct PendingUpload {
    ResidentSprite resident;
    uint32_t image, placement; // that it has come to
    WriteCursor cursor;
    MipLevel level;
} PendingUpload;

// Finds slots for the asset's sprite. False, with nothing held, if memory runs out.
bool pending_upload_begin(PendingUpload *upload, ImageStore *store, const LibrarySlot *asset,
                          uint32_t halvings);
// The asset must still have that sprite. Once this is done, the resident is the caller's to take.
UploadStatus pending_upload_continue(PendingUpload *upload, ImageStore *store,
                                     wisp_library *library, uint32_t slot,
                                     UploadBudget *upload_budget);
void pending_upload_destroy(PendingUpload *upload, ImageStore *store);
void resident_destroy(ResidentSprite *resident, ImageStore *store);

#endif
