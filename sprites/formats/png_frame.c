// One frame's pixels. libdeflate stops at the size that the header allows, so a compression bomb
// costs nothing. The rows are inflated into the far end of the pixels' own memory, and converted
// towards its start, so that a large image needs no second buffer.
#include "common/writer.h"
#include "sprites/formats/png_rows.h"

#include <libdeflate.h>
#include <stdlib.h>

enum { SURPLUS_BYTES = 65536 }; // browsers forgive some data after the last row

// The pixels that one pass holds: from x, y in steps.
typedef struct Pass {
    int32_t x, y, across, down;
} Pass;

static const Pass WHOLE[] = {{0, 0, 1, 1}};
static const Pass INTERLACED[] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                  {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};

typedef struct Unpacking {
    PngColors colors;
    int32_t width, height;
    const Pass *passes;
    size_t pass_count;
} Unpacking;

static int32_t steps_within(int32_t length, int32_t first, int32_t step) {
    return (length - first + step - 1) / step;
}

// With each row's filter byte. A pass with no pixels has no rows.
static size_t inflated_bytes(const Unpacking *unpacking) {
    size_t total = 0;
    for (const Pass *pass = unpacking->passes; pass < unpacking->passes + unpacking->pass_count;
         pass++) {
        const int32_t width = steps_within(unpacking->width, pass->x, pass->across);
        if (width > 0)
            total += (1 + png_row_bytes(&unpacking->colors, width)) *
                     (size_t)steps_within(unpacking->height, pass->y, pass->down);
    }
    return total;
}

static wisp_status inflate_frame(const PngOutline *outline, const PngFrame *frame, uint8_t *rows,
                                 size_t size) {
    const Reader *pieces = &outline->pieces.items[frame->first_piece];
    Writer joined = {0};
    for (size_t i = 0; frame->piece_count > 1 && i < frame->piece_count; i++)
        write_bytes(&joined, pieces[i].data, pieces[i].size);
    const Reader packed = frame->piece_count > 1 ? reader_over(joined.data, joined.size) : *pieces;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    wisp_status status = WISP_ERROR_MEMORY;
    size_t found = 0;
    if (inflater && !joined.failed)
        status = libdeflate_zlib_decompress(inflater, packed.data, packed.size, rows,
                                            size + SURPLUS_BYTES, &found) == LIBDEFLATE_SUCCESS &&
                         found >= size
                     ? WISP_OK
                     : WISP_ERROR_DAMAGED;
    libdeflate_free_decompressor(inflater);
    writer_free(&joined);
    return status;
}

// `scratch` has room for two rows, each after PNG_ROW_MARGIN zeros. Steps *rows past the pass.
static bool unpack_pass(const Unpacking *unpacking, Pass pass, const uint8_t **rows,
                        uint8_t *scratch, Rgba *pixels) {
    const PngColors *colors = &unpacking->colors;
    const int32_t width = steps_within(unpacking->width, pass.x, pass.across);
    const size_t size = png_row_bytes(colors, width);
    memset(scratch, 0, 2 * (PNG_ROW_MARGIN + size));
    uint8_t *row = scratch + PNG_ROW_MARGIN, *above = row + size + PNG_ROW_MARGIN;
    for (int32_t y = pass.y; width > 0 && y < unpacking->height; y += pass.down) {
        if (!png_unfilter(colors, *rows, above, row, size))
            return false;
        *rows += 1 + size;
        png_expand(colors, row, width, pixels + (size_t)y * unpacking->width + pass.x, pass.across);
        uint8_t *done = row;
        row = above;
        above = done;
    }
    return true;
}

static wisp_status unpack(const Unpacking *unpacking, const uint8_t *rows, Rgba *pixels) {
    uint8_t *scratch =
        malloc(2 * (PNG_ROW_MARGIN + png_row_bytes(&unpacking->colors, unpacking->width)));
    wisp_status status = scratch ? WISP_OK : WISP_ERROR_MEMORY;
    for (size_t i = 0; status == WISP_OK && i < unpacking->pass_count; i++)
        if (!unpack_pass(unpacking, unpacking->passes[i], &rows, scratch, pixels))
            status = WISP_ERROR_DAMAGED;
    free(scratch);
    return status;
}

Rgba *png_decode_frame(const PngOutline *outline, const PngFrame *frame, wisp_status *status) {
    const Unpacking unpacking = {png_colors(outline), frame->rect.width, frame->rect.height,
                                 outline->interlace ? INTERLACED : WHOLE,
                                 outline->interlace ? COUNT_OF(INTERLACED) : 1};
    const size_t size = sizeof(Rgba) * unpacking.width * unpacking.height;
    const size_t inflated = inflated_bytes(&unpacking);
    // Each pass of an interlaced image writes all over it, so its rows must lie clear of it.
    const size_t start = outline->interlace ? size : size - MIN(inflated, size);
    uint8_t *memory = malloc(start + inflated + SURPLUS_BYTES);
    *status = memory ? inflate_frame(outline, frame, memory + start, inflated) : WISP_ERROR_MEMORY;
    if (*status == WISP_OK)
        *status = unpack(&unpacking, memory + start, (Rgba *)memory);
    if (*status != WISP_OK) {
        free(memory);
        return NULL;
    }
    Rgba *shrunk = realloc(memory, size);
    return shrunk ? shrunk : (Rgba *)memory;
}
