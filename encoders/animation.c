#include "encoders/animation.h"

#include "common/array.h"
#include "encoders/animation_state.h"
#include "encoders/encoders.h"

#include <stdlib.h>
#include <string.h>

static const struct FormatWriter {
    void (*write_header)(Writer *out, const AnimationEncoder *encoder);
    void (*write_image)(AnimationEncoder *encoder, const EncodedImage *image);
    const char *end;
    size_t end_size;
    int32_t largest_side;
} WRITERS[] = {
    [ANIMATION_GIF] = {gif_write_header, gif_write_image, ";", 1, UINT16_MAX},
    [ANIMATION_PNG] = {png_write_header, png_write_image, "\0\0\0\0IEND\xae\x42\x60\x82", 12,
                       INT32_MAX},
    [ANIMATION_WEBP] = {webp_write_header, webp_write_image, "", 0, 16383},
};

int32_t animation_largest_side(EncodedFormat format) {
    return WRITERS[format].largest_side;
}

static void free_encoder(AnimationEncoder *encoder) {
    free(encoder->stored);
    free(encoder->changes);
    free(encoder);
}

AnimationEncoder *animation_begin(Writer *out, const AnimationPlan *plan) {
    const bool fits = MAX(plan->width, plan->height) <= animation_largest_side(plan->format);
    AnimationEncoder *encoder = fits ? calloc(1, sizeof *encoder) : NULL;
    out->failed |= !encoder;
    if (!encoder)
        return NULL;
    *encoder = (AnimationEncoder){.plan = *plan, .out = out};
    if (plan->is_video) {
        encoder->stored = calloc((size_t)plan->width * plan->height, sizeof(Rgba));
        encoder->changes = calloc((size_t)plan->width * plan->height, sizeof(Rgba));
        out->failed |= !encoder->stored || !encoder->changes;
    }
    const size_t start = out->size;
    WRITERS[plan->format].write_header(out, encoder);
    encoder->size = out->size - start;
    return encoder;
}

// Whether any pixel of a square differs by more than `tolerance` from what was stored for it.
static bool has_changed(const AnimationEncoder *encoder, const Rgba *pixels, int32_t left,
                        int32_t top, int32_t side, int tolerance) {
    const AnimationPlan *plan = &encoder->plan;
    for (int32_t y = top; y < MIN(top + side, plan->height); y++) {
        for (int32_t x = left; x < MIN(left + side, plan->width); x++) {
            const size_t i = (size_t)y * plan->width + x;
            const Rgba now = pixels[i], before = encoder->stored[i];
            if (abs(now.r - before.r) > tolerance || abs(now.g - before.g) > tolerance ||
                abs(now.b - before.b) > tolerance || before.a == 0)
                return true;
        }
    }
    return false;
}

// Stores the squares that have changed, and marks their pixels as opaque in encoder->changes.
// Returns the rectangle around them, which is one pixel if there are none.
static EncodedImage mark_changes(AnimationEncoder *encoder, const Rgba *pixels) {
    const AnimationPlan *plan = &encoder->plan;
    const bool is_lossy_webp = plan->format == ANIMATION_WEBP && plan->lossy_quality > 0;
    // A lossy WebP codes blocks, and pays for a ragged edge. A change that is smaller than a
    // format's own error is not worth storing.
    const int32_t side = is_lossy_webp ? 8 : 1;
    const int tolerance = is_lossy_webp || plan->format == ANIMATION_GIF ? 2 : 0;
    int32_t left = plan->width, top = plan->height, right = 0, bottom = 0;
    for (int32_t y = 0; y < plan->height; y += side) {
        for (int32_t x = 0; x < plan->width; x += side) {
            if (!has_changed(encoder, pixels, x, y, side, tolerance))
                continue;
            const int32_t end_x = MIN(x + side, plan->width), end_y = MIN(y + side, plan->height);
            for (size_t row = (size_t)y; row < (size_t)end_y; row++)
                for (size_t i = row * plan->width + x; i < row * plan->width + end_x; i++)
                    encoder->stored[i] = encoder->changes[i] =
                        (Rgba){pixels[i].r, pixels[i].g, pixels[i].b, 255};
            left = MIN(left, x & ~1); // WebP places images only at even positions
            top = MIN(top, y & ~1);
            right = MAX(right, end_x);
            bottom = MAX(bottom, end_y);
        }
    }
    return right > 0 ? (EncodedImage){left, top, right - left, .height = bottom - top}
                     : (EncodedImage){.width = 1, .height = 1};
}

static EncodedImage find_changes(AnimationEncoder *encoder, const Rgba *pixels) {
    const size_t width = (size_t)encoder->plan.width;
    Rgba *changes = encoder->changes;
    memset(changes, 0, width * encoder->plan.height * sizeof *changes);
    EncodedImage image = mark_changes(encoder, pixels);
    for (size_t y = 0; y < (size_t)image.height; y++)
        memmove(changes + y * image.width, changes + (image.y + y) * width + image.x,
                image.width * sizeof *changes);
    image.pixels = changes;
    image.is_change = encoder->count > 0;
    return image;
}

void animation_add(AnimationEncoder *encoder, const Rgba *pixels, uint32_t delay_ms) {
    if (!encoder || encoder->out->failed)
        return;
    const AnimationPlan *plan = &encoder->plan;
    EncodedImage image = {.width = plan->width, .height = plan->height, .pixels = pixels};
    if (plan->is_video)
        image = find_changes(encoder, pixels);
    image.delay_ms = delay_ms;
    const size_t start = encoder->out->size;
    WRITERS[plan->format].write_image(encoder, &image);
    encoder->size += encoder->out->size - start;
    encoder->count++;
}

void animation_end(AnimationEncoder *encoder, Writer *header) {
    if (!encoder)
        return;
    const struct FormatWriter *writer = &WRITERS[encoder->plan.format];
    write_bytes(encoder->out, writer->end, writer->end_size);
    writer->write_header(header, encoder);
    encoder->out->failed |= header->failed;
    free_encoder(encoder);
}

void animation_end_in_place(AnimationEncoder *encoder, size_t start) {
    if (!encoder)
        return;
    Writer *out = encoder->out, header = {0};
    animation_end(encoder, &header);
    if (!out->failed && header.size > 0)
        memcpy(out->data + start, header.data, header.size);
    writer_free(&header);
}

int animation_color_change(const AnimationEncoder *encoder) {
    return encoder ? encoder->color_change : 0;
}

static void encode_whole(Writer *out, const Animation *animation, EncodedFormat format) {
    const size_t start = out->size;
    AnimationEncoder *encoder = animation_begin(out, &(AnimationPlan){.format = format,
                                                                      .width = animation->width,
                                                                      .height = animation->height,
                                                                      .count = animation->count,
                                                                      .plays = animation->plays});
    for (uint32_t i = 0; i < animation->count; i++)
        animation_add(encoder, animation_image(animation, i), animation_delay(animation, i));
    animation_end_in_place(encoder, start);
}

void encode_png(Writer *out, const Animation *animation) {
    encode_whole(out, animation, ANIMATION_PNG);
}

void encode_gif(Writer *out, const Animation *animation) {
    encode_whole(out, animation, ANIMATION_GIF);
}

void encode_webp(Writer *out, const Animation *animation) {
    encode_whole(out, animation, ANIMATION_WEBP);
}
