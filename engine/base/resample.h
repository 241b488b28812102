// Resizing an image.
#ifndef ENGINE_BASE_RESAMPLE_H
#define ENGINE_BASE_RESAMPLE_H

#include "common/rgba.h"

#include <stdbool.h>

// Pixels in straight alpha, top row first.
typedef struct ResampleImage {
    int32_t width, height;
    Rgba *pixels;
} ResampleImage;

// Stretches `source`, which it only reads, over all of `target`. Each target pixel is the average
// of the area that it covers, weighted by alpha, so the colour of clear pixels never shows. That
// keeps enlarged pixels square; `smooth` interpolates between them instead.
void resample(ResampleImage target, ResampleImage source, bool smooth);

#endif
