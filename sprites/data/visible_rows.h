// Finds the rows of an image that can be seen, for `height`, the origin `feet` and picking.
//
// This is stricter than the trim, which keeps every pixel that is not wholly clear. Rendered art
// often has a halo that is too faint to see, and additive art a black background.
#ifndef SPRITES_DATA_VISIBLE_ROWS_H
#define SPRITES_DATA_VISIBLE_ROWS_H

#include "sprites/data/sprite.h"

// These are out of 255. The second is the threshold in shaders/sprite.frag.
enum { FAINTEST_BLENDED = 8, FAINTEST_ALPHA_TESTED = 64 };

static inline bool is_visible_pixel(Rgba pixel, wisp_blend blend) {
    if (blend == WISP_BLEND_ADDITIVE)
        return MAX(pixel.r, MAX(pixel.g, pixel.b)) * pixel.a >= FAINTEST_BLENDED * 255;
    return pixel.a >= (blend == WISP_BLEND_ALPHA_TEST ? FAINTEST_ALPHA_TESTED : FAINTEST_BLENDED);
}

// The image must have its trim, and its pixels.
VisibleRows find_visible_rows(const Image *image, wisp_blend blend);

#endif
