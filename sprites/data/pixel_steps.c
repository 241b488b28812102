#include "sprites/data/pixel_steps.h"

#include <stdlib.h>

static void apply_color_key(Image *image, ColorKey key) {
    const size_t count = (size_t)image->info.width * image->info.height;
    for (Rgba *pixel = image->pixels; pixel < image->pixels + count; pixel++)
        if (abs(pixel->r - key.color.r) <= key.tolerance &&
            abs(pixel->g - key.color.g) <= key.tolerance &&
            abs(pixel->b - key.color.b) <= key.tolerance)
            *pixel = (Rgba){0};
}

bool pixel_steps_are_empty(const PixelSteps *steps) {
    return !steps->color_key.enabled && !steps->recolor;
}

void pixel_steps_apply(const PixelSteps *steps, Image *image) {
    if (steps->color_key.enabled)
        apply_color_key(image, steps->color_key);
    if (steps->recolor)
        recolor_pixels(steps->recolor, image->pixels,
                       (size_t)image->info.width * image->info.height);
}
