// What the settings do to the pixels of each image, after it is composed and before it is trimmed.
// A new step is a field here and a few lines in each of the two functions.
#ifndef SPRITES_DATA_PIXEL_STEPS_H
#define SPRITES_DATA_PIXEL_STEPS_H

#include "sprites/data/recolor.h"
#include "sprites/data/sprite.h"

typedef struct ColorKey {
    bool enabled;
    Rgba color;
    uint8_t tolerance; // the largest difference in each channel that still matches
} ColorKey;

// A zeroed one changes nothing.
typedef struct PixelSteps {
    ColorKey color_key;     // clears the pixels that match it
    const Recolor *recolor; // borrowed, or null
} PixelSteps;

bool pixel_steps_are_empty(const PixelSteps *steps);
// Changes a whole image in place. Several threads may do so at once, each to its own image.
void pixel_steps_apply(const PixelSteps *steps, Image *image);

#endif
