#include "common/array.h"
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

static void write_size(Writer *body, const Animation *animation) {
    write_u32_be(body, (uint32_t)animation->width);
    write_u32_be(body, (uint32_t)animation->height);
}

static void write_frame_control(Writer *out, const Animation *animation, uint32_t index) {
    const uint32_t delay_ms = animation_delay(animation, index);
    uint32_t unit_ms = 1;
    while (unit_ms < 1000 && delay_ms / unit_ms > UINT16_MAX)
        unit_ms *= 10;
    Writer body = {0};
    write_u32_be(&body, index == 0 ? 0 : 2 * index - 1);
    write_size(&body, animation);
    write_bytes(&body, (uint8_t[8]){0}, 8); // at the top left
    write_u16_be(&body, MIN(delay_ms / unit_ms, UINT16_MAX));
    write_u16_be(&body, 1000 / unit_ms);
    write_u16(&body, 0); // no disposal, no blending
    flush_chunk(out, "fcTL", &body);
}

void encode_png(Writer *out, const Animation *animation) {
    Writer body = {0};
    write_text(out, "\x89PNG\r\n\x1a\n");
    write_size(&body, animation);
    write_bytes(&body, (uint8_t[]){8, 6, 0, 0, 0}, 5); // 8-bit RGBA, not interlaced
    flush_chunk(out, "IHDR", &body);
    if (animation->count > 1) {
        write_u32_be(&body, animation->count);
        write_u32_be(&body, MIN(animation->plays, INT32_MAX));
        flush_chunk(out, "acTL", &body);
    }
    for (uint32_t i = 0; i < animation->count; i++) {
        if (animation->count > 1)
            write_frame_control(out, animation, i);
        if (i > 0)
            write_u32_be(&body, 2 * i);
        png_write_rows(&body, animation_image(animation, i), animation->width, animation->height);
        flush_chunk(out, i == 0 ? "IDAT" : "fdAT", &body);
    }
    flush_chunk(out, "IEND", &body);
}
