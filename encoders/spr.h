// Writing a .spr whose images have their own sizes and origins, and are grouped into frames.
#ifndef ENCODERS_SPR_H
#define ENCODERS_SPR_H

#include "encoders/encoders.h"

typedef struct SprImage {
    int32_t width, height;
    int32_t origin[2]; // pixels from the top left
    double duration_ms;
    const Rgba *pixels;
} SprImage;

typedef struct SprContents {
    uint32_t type; // the orientation, numbered as in wisp_orientation
    bool has_random_phase;
    const uint8_t *palette; // 256 RGB colours for Quake's version 1; null for version 32
    const SprImage *images;
    uint32_t image_count;
    const uint32_t *frame_sizes; // how many of the images each frame takes
    uint32_t frame_count;
} SprContents;

// Appends a whole file, or sets out->failed.
void encode_spr_contents(Writer *out, const SprContents *contents);

#endif
