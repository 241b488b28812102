// Finds and hashes the visible part of each image. The atlas stores only that part, and stores
// equal ones once.
#ifndef SPRITES_DATA_TRIM_H
#define SPRITES_DATA_TRIM_H

#include "sprites/data/sprite.h"

typedef struct ColorKey {
    bool enabled;
    Rgba color;
    uint8_t tolerance; // the largest difference in each channel that still matches
} ColorKey;

// Clears the pixels that match the key, and then fills every image's `trim` and `content`.
// It passes over images that are cropped, as those have been trimmed already.
void trim_images(Sprite *sprite, ColorKey key, const wisp_host *host);

// Trims one image that owns its pixels, and gives up the pixels outside the trim.
void trim_and_crop(Image *image, ColorKey key);

#endif
