// Finds the rows of an image that can be seen, for `height` and for the origin `feet`.
//
// This is stricter than the trim, which keeps every pixel that is not wholly clear. Rendered art
// often has a halo that is too faint to see, and additive art a black background.
#ifndef SPRITES_DATA_VISIBLE_ROWS_H
#define SPRITES_DATA_VISIBLE_ROWS_H

#include "sprites/data/sprite.h"

// The image must have its trim, and its pixels.
VisibleRows find_visible_rows(const Image *image, wisp_blend blend);

#endif
