// Reducing a frame of video to a palette without bands.
#ifndef ENCODERS_DITHER_H
#define ENCODERS_DITHER_H

#include "encoders/animation_state.h"
#include "encoders/palette.h"

// Chooses up to `max_colors`, and gives each pixel that does not count as clear the index of one.
// The dither is ordered, so that it stays in place from frame to frame. It mixes only the two
// colours that a pixel lies between, and so leaves those that the palette has alone. Returns false
// when memory runs out.
bool dither_image(ColorMatcher *matcher, const EncodedImage *image, uint32_t max_colors,
                  uint8_t *indexes);

#endif
