// stb_image cannot read APNG, so each frame is rewritten as a still PNG of its own. libdeflate
// inflates the frame first, and stb_image gets the rows uncompressed. That is faster, and
// libdeflate stops at the size that the header allows, so a compression bomb cannot exhaust memory.
#include "sprites/formats/png_frame.h"

#include "common/allocator.h"
#include "common/writer.h"
#include "sprites/formats/stb_build.h"

#include <errno.h>
#include <libdeflate.h>

enum {
    ZLIB_HEADER_BYTES = 2,
    STORED_BLOCK_BYTES = 65535, // the most that an uncompressed deflate block holds
    SURPLUS_BYTES = 65536,      // browsers allow some data after the last row
};

// An upper bound on the size of the rows, each with its filter byte. An interlaced image has about
// twice as many rows over all its passes, and each of those may also end in a partly used byte.
static size_t max_inflated_bytes(const PngContents *contents, wisp_rect rect) {
    static const size_t channels[] = {1, 0, 3, 1, 2, 0, 4};
    const size_t row = (rect.width * channels[contents->color_type] * contents->depth + 7) / 8;
    return (row + (contents->interlace ? 4 : 1)) * rect.height + SURPLUS_BYTES;
}

static wisp_status inflate_frame(const PngContents *contents, const PngFrame *frame, uint8_t *rows,
                                 size_t *size) {
    Writer packed = {0};
    for (size_t i = 0; i < frame->data_chunk_count; i++) {
        const Reader *chunk = &contents->data_chunks.items[frame->first_data_chunk + i];
        write_bytes(&packed, chunk->data, chunk->size);
    }
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    wisp_status status = WISP_ERROR_MEMORY;
    // zlib's header and checksum are skipped. The chunks' own checksums cover the data, and
    // browsers show the files in which an encoder got zlib's wrong.
    const size_t start = MIN(packed.size, ZLIB_HEADER_BYTES);
    if (inflater && !packed.failed)
        status = libdeflate_deflate_decompress(inflater, writer_text(&packed) + start,
                                               packed.size - start, rows, *size,
                                               size) == LIBDEFLATE_SUCCESS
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

// stb_image does not verify checksums, so a zero will do.
static void end_chunk(Writer *png) {
    write_u32(png, 0);
}

static void write_colors(Writer *png, const PngContents *contents) {
    size_t transparency = contents->transparency.size;
    if (contents->color_type == PNG_TYPE_INDEXED) {
        uint8_t palette[768] = {0}; // padded, so that an index past the file's palette is black
        memcpy(palette, contents->palette.data, MIN(contents->palette.size, sizeof palette));
        for (size_t i = 0; contents->palette_swap && i < 256; i++) {
            uint8_t *rgb = palette + 3 * i;
            const Rgba own = {rgb[0], rgb[1], rgb[2], 255};
            const Rgba color = swapped_color(contents->palette_swap, i, own);
            memcpy(rgb, &color, 3);
        }
        begin_chunk(png, "PLTE", sizeof palette);
        write_bytes(png, palette, sizeof palette);
        end_chunk(png);
        transparency = MIN(transparency, 256);
    } else if (!(contents->color_type == PNG_TYPE_GRAY && transparency == 2) &&
               !(contents->color_type == PNG_TYPE_RGB && transparency == 6)) {
        transparency = 0;
    }
    if (transparency > 0) {
        begin_chunk(png, "tRNS", transparency);
        write_bytes(png, contents->transparency.data, transparency);
        end_chunk(png);
    }
}

static void write_stored_rows(Writer *png, const uint8_t *rows, size_t size) {
    const size_t blocks = size / STORED_BLOCK_BYTES + 1;
    begin_chunk(png, "IDAT", 2 + 5 * blocks + size + 4);
    write_u16_be(png, 0x7801); // the zlib header
    for (size_t i = 0; i < blocks; i++) {
        const size_t length = MIN(size - i * STORED_BLOCK_BYTES, STORED_BLOCK_BYTES);
        write_u8(png, i + 1 == blocks);
        write_u16(png, (uint32_t)length);
        write_u16(png, (uint32_t)~length);
        write_bytes(png, rows + i * STORED_BLOCK_BYTES, length);
    }
    write_u32(png, 0); // zlib's checksum, which stb_image does not verify either
    end_chunk(png);
}

static void write_still(Writer *png, const PngContents *contents, wisp_rect rect,
                        const uint8_t *rows, size_t size) {
    write_text(png, PNG_SIGNATURE);
    begin_chunk(png, "IHDR", 13);
    write_u32_be(png, (uint32_t)rect.width);
    write_u32_be(png, (uint32_t)rect.height);
    write_bytes(png, (uint8_t[]){contents->depth, contents->color_type, 0, 0, contents->interlace},
                5);
    end_chunk(png);
    write_colors(png, contents);
    write_stored_rows(png, rows, size);
    begin_chunk(png, "IEND", 0);
    end_chunk(png);
}

// The rewritten PNG, as stb_image reads it through its callbacks.
typedef struct PngStream {
    Writer png;
    size_t position;
} PngStream;

// stb_image copies the data before it decodes it, so the stream is freed as soon as it has all been
// read. A large image is then in memory twice at most.
static int stream_read(void *user, char *out, int wanted) {
    PngStream *stream = user;
    const size_t count = MIN((size_t)wanted, stream->png.size - stream->position);
    memcpy(out, writer_text(&stream->png) + stream->position, count);
    stream->position += count;
    if (stream->position == stream->png.size) {
        writer_free(&stream->png);
        stream->position = 0;
    }
    return (int)count;
}

// stb_image skips only the chunks that it does not know, and the stream has none.
static void stream_skip(void *user, int count) {
    (void)user, (void)count;
}

static int stream_ended(void *user) {
    return ((PngStream *)user)->png.size == 0;
}

// A 16-bit image is narrowed to 8 bits here, in place, because stb_image leaks it if memory runs
// out while it narrows it.
static Rgba *decode_stream(PngStream *stream, uint8_t depth) {
    const stbi_io_callbacks callbacks = {stream_read, stream_skip, stream_ended};
    int width, height;
    if (depth < 16)
        return (Rgba *)stbi_load_from_callbacks(&callbacks, stream, &width, &height, NULL, 4);
    stbi_us *wide = stbi_load_16_from_callbacks(&callbacks, stream, &width, &height, NULL, 4);
    if (!wide)
        return NULL;
    const size_t size = sizeof(Rgba) * width * height;
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)wide)[i] = (uint8_t)(wide[i] >> 8);
    Rgba *smaller = memory_resize(wide, MAX(size, 1));
    return smaller ? smaller : (Rgba *)wide;
}

Rgba *png_decode_frame(const PngContents *contents, const PngFrame *frame, wisp_status *status) {
    size_t size = max_inflated_bytes(contents, frame->control.rect);
    uint8_t *rows = memory_allocate(size);
    *status = rows ? inflate_frame(contents, frame, rows, &size) : WISP_ERROR_MEMORY;
    PngStream stream = {0};
    if (*status == WISP_OK)
        write_still(&stream.png, contents, frame->control.rect, rows, size);
    memory_free(rows);

    Rgba *pixels = NULL;
    if (stream.png.failed) {
        *status = WISP_ERROR_MEMORY;
    } else if (*status == WISP_OK) {
        errno = 0;
        pixels = decode_stream(&stream, contents->depth);
        if (!pixels)
            *status = errno == ENOMEM ? WISP_ERROR_MEMORY : WISP_ERROR_DAMAGED;
    }
    writer_free(&stream.png);
    return pixels;
}
