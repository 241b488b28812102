// Writing image files, for the file tools, the bundled art and the tests.
#ifndef ENCODERS_ENCODERS_H
#define ENCODERS_ENCODERS_H

#include "common/rgba.h"
#include "common/writer.h"

// Images of one size in straight alpha, one after another, top row first.
typedef struct Animation {
    int32_t width, height;
    uint32_t count;
    const Rgba *pixels;
    const uint32_t *delays_ms; // one for each image; null for 100 ms throughout
    uint32_t plays;            // 0 is endless
} Animation;

static inline const Rgba *animation_image(const Animation *animation, uint32_t index) {
    return animation->pixels + (size_t)index * animation->width * animation->height;
}

static inline uint32_t animation_delay(const Animation *animation, uint32_t index) {
    return animation->delays_ms ? animation->delays_ms[index] : 100;
}

// Each appends a whole file, or sets out->failed. A delay or a number of plays that is too large
// for the format becomes the largest that it holds.
typedef void Encoder(Writer *out, const Animation *animation);

// A plain PNG for one image, else an APNG.
void encode_png(Writer *out, const Animation *animation);
// Alpha under a half is clear. An image with more than 255 colours gets the nearest that many.
void encode_gif(Writer *out, const Animation *animation);
// Lossless, but for the colour of pixels that are wholly clear. At most 16,383 pixels a side.
void encode_webp(Writer *out, const Animation *animation);
// Version 32: one looping group, parallel, centred.
void encode_spr(Writer *out, const Animation *animation);

typedef struct SprImage {
    int32_t width, height;
    int32_t origin[2]; // from the top left
    double duration_ms;
    const Rgba *pixels;
} SprImage;

typedef struct SprPlan {
    uint32_t type; // the orientation
    bool is_out_of_step;
    const uint8_t *palette; // 256 RGB colours for Quake's version 1; null for version 32
    const SprImage *images;
    uint32_t image_count;
    const uint32_t *frame_sizes; // how many of the images each frame takes
    uint32_t frame_count;
} SprPlan;

void encode_spr_plan(Writer *out, const SprPlan *plan);

// One chunk with its length and checksum.
void png_write_chunk(Writer *out, const char *type, const Writer *body);
// The image's rows, filtered and compressed, as IDAT and fdAT hold them.
void png_write_rows(Writer *out, const Rgba *pixels, int32_t width, int32_t height);

#endif
