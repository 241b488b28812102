// Writers of image files, for the file tools, the bundled art and the tests.
//
// An encoder takes RGBA pixels and appends the bytes of a whole file to a Writer. It never touches
// the disk, and does not use libwisp. This header has the encoders that need only an Animation;
// animation.h writes the first three of them one image at a time, and aseprite.h and spr.h describe
// files with more structure. Indexed formats get their colours from palette.h.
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

// An encoder appends a whole file, or sets out->failed. A delay or a number of plays that is too
// large for the format becomes the largest that it holds.
typedef void Encoder(Writer *out, const Animation *animation);

// Writes a plain PNG for one image, and an APNG for more.
void encode_png(Writer *out, const Animation *animation);
// Alpha under a half becomes clear. An image with more than 255 colours is reduced to that many.
void encode_gif(Writer *out, const Animation *animation);
// The file is lossless, except for the colour of wholly clear pixels. The format allows at most
// 16,383 pixels a side.
void encode_webp(Writer *out, const Animation *animation);
// Writes DarkPlaces' version 32, with one looping group of centred images that face the view.
void encode_spr(Writer *out, const Animation *animation);

// The tests build unusual PNG files from these two parts.

// Appends one chunk, with its length and checksum.
void png_write_chunk(Writer *out, const char *type, const Writer *body);
// Appends an image's rows, filtered and compressed, as IDAT and fdAT hold them.
void png_write_rows(Writer *out, const Rgba *pixels, int32_t width, int32_t height);

#endif
