// Finds and hashes the visible part of each image. The atlas stores only that part, and stores
// equal ones once.
#ifndef SPRITES_DATA_TRIM_H
#define SPRITES_DATA_TRIM_H

#include "sprites/data/sprite.h"

// Works out, from a whole image, all that is kept of it once its pixels are gone.
void trim_image(Image *image);

static inline size_t trimmed_bytes(const Image *image) {
    return sizeof(Rgba) * image->trim.width * image->trim.height;
}

// Writes the rows of the trim one after another. `out` may be the image's own pixels.
void copy_trimmed_pixels(const Image *image, Rgba *out);
// Gives up the pixels outside the trim. The image must own its pixels.
void crop_image(Image *image);

#endif
