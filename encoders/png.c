#include "common/array.h"
#include "encoders/animation_state.h"
#include "encoders/encoders.h"
#include "encoders/zlib.h"

#include <libdeflate.h>
#include <stdlib.h>

enum { FILTER_SUB = 1 };

void png_write_chunk(Writer *out, const char *type, const Writer *body) {
    write_u32_be(out, (uint32_t)body->size);
    write_text(out, type);
    write_bytes(out, body->data, body->size);
    write_u32_be(out,
                 libdeflate_crc32(libdeflate_crc32(0, type, 4), writer_text(body), body->size));
    out->failed |= body->failed;
}

// Applies PNG's Sub filter, which stores each byte as its difference from the pixel to its left.
static void filter_rows(uint8_t *rows, const uint8_t *bytes, size_t stride, int32_t height) {
    for (int32_t y = 0; y < height; y++, bytes += stride) {
        *rows++ = FILTER_SUB;
        for (size_t i = 0; i < stride; i++)
            *rows++ = (uint8_t)(bytes[i] - (i < sizeof(Rgba) ? 0 : bytes[i - sizeof(Rgba)]));
    }
}

void png_write_rows(Writer *out, const Rgba *pixels, int32_t width, int32_t height) {
    const size_t stride = (size_t)width * sizeof(Rgba), size = (stride + 1) * height;
    uint8_t *rows = malloc(size);
    if (rows) {
        filter_rows(rows, (const uint8_t *)pixels, stride, height);
        write_zlib(out, rows, size, ZLIB_QUICK);
    }
    out->failed |= !rows;
    free(rows);
}

static void flush_chunk(Writer *out, const char *type, Writer *body) {
    png_write_chunk(out, type, body);
    writer_free(body);
}

void png_write_header(Writer *out, const AnimationEncoder *encoder) {
    const AnimationPlan *plan = &encoder->plan;
    Writer body = {0};
    write_text(out, "\x89PNG\r\n\x1a\n");
    write_u32_be(&body, (uint32_t)plan->width);
    write_u32_be(&body, (uint32_t)plan->height);
    write_bytes(&body, (uint8_t[]){8, 6, 0, 0, 0}, 5); // 8-bit RGBA, not interlaced
    flush_chunk(out, "IHDR", &body);
    if (plan->count == 1)
        return;
    write_u32_be(&body, encoder->count);
    write_u32_be(&body, MIN(plan->plays, INT32_MAX));
    flush_chunk(out, "acTL", &body);
}

static void write_frame_control(Writer *out, const EncodedImage *image, uint32_t index) {
    uint32_t unit_ms = 1;
    while (unit_ms < 1000 && image->delay_ms / unit_ms > UINT16_MAX)
        unit_ms *= 10;
    Writer body = {0};
    write_u32_be(&body, index == 0 ? 0 : 2 * index - 1);
    write_u32_be(&body, (uint32_t)image->width);
    write_u32_be(&body, (uint32_t)image->height);
    write_u32_be(&body, (uint32_t)image->x);
    write_u32_be(&body, (uint32_t)image->y);
    write_u16_be(&body, MIN(image->delay_ms / unit_ms, UINT16_MAX));
    write_u16_be(&body, 1000 / unit_ms);
    write_u8(&body, 0);                // no disposal
    write_u8(&body, image->is_change); // whether it blends
    flush_chunk(out, "fcTL", &body);
}

void png_write_image(AnimationEncoder *encoder, const EncodedImage *image) {
    const uint32_t index = encoder->count;
    Writer body = {0};
    if (encoder->plan.count != 1)
        write_frame_control(encoder->out, image, index);
    if (index > 0)
        write_u32_be(&body, 2 * index);
    png_write_rows(&body, image->pixels, image->width, image->height);
    flush_chunk(encoder->out, index == 0 ? "IDAT" : "fdAT", &body);
}
