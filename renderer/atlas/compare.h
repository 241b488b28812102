// Measures whether compressing or halving keeps a sprite closer to its original. The two save the
// same memory. Compression keeps detail and adds noise, so halving wins only for smooth art.
#ifndef RENDERER_ATLAS_COMPARE_H
#define RENDERER_ATLAS_COMPARE_H

#include "renderer/atlas/layout.h"

// Sums of squared errors, in premultiplied alpha. Item n compares n halvings with one fewer and
// compression. A zeroed one has seen no image.
typedef struct QualityErrors {
    double halved[MAX_HALVINGS + 1], compressed[MAX_HALVINGS + 1];
} QualityErrors;

// Sets the flags of a few images that are spread over the sprite, which are enough to judge it by.
void compare_pick_images(const Sprite *sprite, bool *is_picked);
// Adds a sample of the image, which must have visible pixels. Returns false if memory runs out.
bool compare_add_image(QualityErrors *errors, const Image *image, bool is_cutout);
// Bit n of the result is set if n halvings are better than one fewer and compression.
uint32_t compare_result(const QualityErrors *errors);

#endif
