// One frame's pixels. stb_image knows no APNG, so each frame is dressed as a PNG of its own.
// libdeflate inflates it first: that is faster, and unlike stb's inflater it stops at the size
// that the header allows, so a compression bomb costs nothing.
#include "common/writer.h"
#include "sprites/formats/png_chunks.h"
#include "sprites/formats/stb_build.h"

#include <errno.h>
#include <libdeflate.h>
#include <stdlib.h>

enum {
    STORED_BLOCK_BYTES = 65535,
    SURPLUS_BYTES = 65536, // browsers forgive some data after the last row
    TYPE_GRAY = 0,
    TYPE_RGB = 2,
    TYPE_INDEXED = 3,
};

// Rows with their filter bytes. The passes of an interlaced image add under two rows' worth of
// filter and padding bytes for each row.
static size_t most_inflated_bytes(const PngOutline *outline, wisp_rect rect) {
    static const size_t channels[] = {1, 0, 3, 1, 2, 0, 4};
    const size_t row = (rect.width * channels[outline->color_type] * outline->depth + 7) / 8;
    return (row + (outline->interlace ? 4 : 1)) * rect.height + SURPLUS_BYTES;
}

static wisp_status inflate_frame(const PngOutline *outline, const PngFrame *frame, uint8_t *rows,
                                 size_t *size) {
    Writer packed = {0};
    for (size_t i = 0; i < frame->piece_count; i++) {
        const Reader *piece = &outline->pieces.items[frame->first_piece + i];
        write_bytes(&packed, piece->data, piece->size);
    }
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    wisp_status status = WISP_ERROR_MEMORY;
    if (inflater && !packed.failed)
        status = libdeflate_zlib_decompress(inflater, writer_text(&packed), packed.size, rows,
                                            *size, size) == LIBDEFLATE_SUCCESS
                     ? WISP_OK
                     : WISP_ERROR_DAMAGED;
    libdeflate_free_decompressor(inflater);
    writer_free(&packed);
    return status;
}

static void begin_chunk(Writer *png, const char *type, size_t length) {
    write_u32_be(png, (uint32_t)length);
    write_text(png, type);
}

// stb_image reads no checksums.
static void end_chunk(Writer *png) {
    write_u32(png, 0);
}

static void write_colors(Writer *png, const PngOutline *outline) {
    size_t transparency = outline->transparency.size;
    if (outline->color_type == TYPE_INDEXED) {
        uint8_t palette[768] = {0}; // whole, so that an index past its end is black
        memcpy(palette, outline->palette.data, MIN(outline->palette.size, sizeof palette));
        begin_chunk(png, "PLTE", sizeof palette);
        write_bytes(png, palette, sizeof palette);
        end_chunk(png);
        transparency = MIN(transparency, 256);
    } else if (!(outline->color_type == TYPE_GRAY && transparency == 2) &&
               !(outline->color_type == TYPE_RGB && transparency == 6)) {
        transparency = 0;
    }
    if (transparency > 0) {
        begin_chunk(png, "tRNS", transparency);
        write_bytes(png, outline->transparency.data, transparency);
        end_chunk(png);
    }
}

static void write_stored_rows(Writer *png, const uint8_t *rows, size_t size) {
    const size_t blocks = size / STORED_BLOCK_BYTES + 1;
    begin_chunk(png, "IDAT", 2 + 5 * blocks + size + 4);
    write_u16_be(png, 0x7801);
    for (size_t i = 0; i < blocks; i++) {
        const size_t length = MIN(size - i * STORED_BLOCK_BYTES, STORED_BLOCK_BYTES);
        write_u8(png, i + 1 == blocks);
        write_u16(png, (uint32_t)length);
        write_u16(png, (uint32_t)~length);
        write_bytes(png, rows + i * STORED_BLOCK_BYTES, length);
    }
    write_u32(png, 0); // nor this one
    end_chunk(png);
}

static void write_still(Writer *png, const PngOutline *outline, wisp_rect rect, const uint8_t *rows,
                        size_t size) {
    write_text(png, PNG_SIGNATURE);
    begin_chunk(png, "IHDR", 13);
    write_u32_be(png, (uint32_t)rect.width);
    write_u32_be(png, (uint32_t)rect.height);
    write_bytes(png, (uint8_t[]){outline->depth, outline->color_type, 0, 0, outline->interlace}, 5);
    end_chunk(png);
    write_colors(png, outline);
    write_stored_rows(png, rows, size);
    begin_chunk(png, "IEND", 0);
    end_chunk(png);
}

typedef struct Feed {
    Writer png;
    size_t position;
} Feed;

// stb_image takes a copy before it inflates, so the original goes as soon as it has been read. A
// large image is then held twice at the most.
static int feed_read(void *user, char *out, int wanted) {
    Feed *feed = user;
    const size_t count = MIN((size_t)wanted, feed->png.size - feed->position);
    memcpy(out, writer_text(&feed->png) + feed->position, count);
    feed->position += count;
    if (feed->position == feed->png.size) {
        writer_free(&feed->png);
        feed->position = 0;
    }
    return (int)count;
}

// Every chunk that is written here is one that stb_image reads.
static void feed_skip(void *user, int count) {
    (void)user, (void)count;
}

static int feed_ended(void *user) {
    return ((Feed *)user)->png.size == 0;
}

// stb_image leaks the image if it lacks the memory to narrow it, so that is done here, in place.
static Rgba *decode_feed(Feed *feed, uint8_t depth) {
    const stbi_io_callbacks callbacks = {feed_read, feed_skip, feed_ended};
    int width, height;
    if (depth < 16)
        return (Rgba *)stbi_load_from_callbacks(&callbacks, feed, &width, &height, NULL, 4);
    stbi_us *wide = stbi_load_16_from_callbacks(&callbacks, feed, &width, &height, NULL, 4);
    if (!wide)
        return NULL;
    const size_t size = sizeof(Rgba) * width * height;
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)wide)[i] = (uint8_t)(wide[i] >> 8);
    Rgba *smaller = realloc(wide, MAX(size, 1));
    return smaller ? smaller : (Rgba *)wide;
}

Rgba *png_decode_frame(const PngOutline *outline, const PngFrame *frame, wisp_status *status) {
    size_t size = most_inflated_bytes(outline, frame->overlay.rect);
    uint8_t *rows = malloc(size);
    *status = rows ? inflate_frame(outline, frame, rows, &size) : WISP_ERROR_MEMORY;
    Feed feed = {0};
    if (*status == WISP_OK)
        write_still(&feed.png, outline, frame->overlay.rect, rows, size);
    free(rows);

    Rgba *pixels = NULL;
    if (feed.png.failed) {
        *status = WISP_ERROR_MEMORY;
    } else if (*status == WISP_OK) {
        errno = 0;
        pixels = decode_feed(&feed, outline->depth);
        if (!pixels)
            *status = errno == ENOMEM ? WISP_ERROR_MEMORY : WISP_ERROR_DAMAGED;
    }
    writer_free(&feed.png);
    return pixels;
}
