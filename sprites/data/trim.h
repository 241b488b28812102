// Finding what is visible in each image, so that only that is stored, and only once.
#ifndef SPRITES_DATA_TRIM_H
#define SPRITES_DATA_TRIM_H

#include "sprites/data/sprite.h"

typedef struct ColorKey {
    bool enabled;
    Rgba color;
    uint8_t tolerance; // on each channel
} ColorKey;

// Clears the keyed pixels, then fills every image's `trim` and `content`.
void trim_images(Sprite *sprite, ColorKey key, const wisp_host *host);

#endif
