// One bit for each pixel of an image, which tells whether that pixel can be seen. A sprite's pixels
// are gone once they are uploaded, so its masks are made by decoding it again, when wisp_pick first
// needs them.
#ifndef SPRITES_LIBRARY_HIT_MASKS_H
#define SPRITES_LIBRARY_HIT_MASKS_H

#include "sprites/library/library.h"

// Frees all the masks that have been made for one version of a sprite. It accepts null.
void hit_masks_destroy(HitMasks *masks);

typedef struct MaskQuery {
    wisp_sprite sprite; // it must be ready
    wisp_blend blend;
    uint32_t image;
    int32_t x, y; // inside the image's trim
} MaskQuery;

// Sets *is_visible. If the image cannot be decoded, that is logged, and the pixel is visible.
wisp_status hit_masks_test(wisp_library *library, MaskQuery query, bool *is_visible);

#endif
