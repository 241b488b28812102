// What animation.c shares with the writer of each format.
#ifndef ENCODERS_ANIMATION_STATE_H
#define ENCODERS_ANIMATION_STATE_H

#include "common/rgba.h"
#include "common/writer.h"
#include "encoders/animation_plan.h"

struct AnimationEncoder {
    AnimationPlan plan;
    Writer *out;
    uint32_t count;   // of the images so far
    uint64_t size;    // of the file so far, in bytes
    bool has_alpha;   // some image of a WebP has had it
    int color_change; // see animation_color_change
    // Only for video: each pixel as it was when it was last stored, and room for one image.
    Rgba *stored, *changes;
};

// One image of the file, which may cover only a part of the picture.
typedef struct EncodedImage {
    int32_t x, y, width, height;
    const Rgba *pixels;
    uint32_t delay_ms;
    bool is_change; // it is drawn over the image before, which shows through its clear pixels
} EncodedImage;

// A header has the same length however many images there have been.
void gif_write_header(Writer *out, const AnimationEncoder *encoder);
void gif_write_image(AnimationEncoder *encoder, const EncodedImage *image);
void png_write_header(Writer *out, const AnimationEncoder *encoder);
void png_write_image(AnimationEncoder *encoder, const EncodedImage *image);
void webp_write_header(Writer *out, const AnimationEncoder *encoder);
void webp_write_image(AnimationEncoder *encoder, const EncodedImage *image);

#endif
