// Guesses a normal map for an image that has none.
//
// The outline is inflated like a balloon: the height is the square root of the solution of
// Poisson's equation that is 0 outside it. Each limb then gets a round cross-section of its own
// width, with no crease along its middle. The shading adds detail, with brighter taken as higher.
#ifndef SPRITES_DATA_RELIEF_H
#define SPRITES_DATA_RELIEF_H

#include "sprites/data/sprite.h"

// Writes the normals of the pixels in the image's trim to the red and green of `surface`, which has
// the trim's size. Returns false if memory runs out.
bool relief_estimate(const Image *image, Rgba *surface);

// One component of a normal, from -1 to 1, as a surface map stores it.
static inline uint8_t encode_normal(float component) {
    return (uint8_t)(128.5F + 127 * CLAMP(component, -1, 1));
}

#endif
