// giflib gets each image as a small GIF of its own, so that damage elsewhere in the file cannot
// make it refuse a good image. The image's codes are checked first, because giflib differs from
// browsers in two ways: it invents pixels for a code that is not in the table, and it refuses a
// code size above 8.
#include "sprites/formats/gif_image.h"

#include "common/allocator.h"

#include <gif_lib.h>

enum { MAX_CODE_BITS = 12, MAX_GIFLIB_CODE_SIZE = 8, MAX_SUB_BLOCK_BYTES = 255 };

// A position in a stream of LZW codes. Codes below `clear` are pixels, `clear` empties the table,
// the next value is the end code, and those above it are entries of the table.
typedef struct CodeCursor {
    uint8_t *bytes; // followed by four spare bytes, so that any code can be read as one word
    size_t bit;
    uint32_t code_size, clear;
    uint32_t width;   // of the next code, in bits
    uint32_t highest; // the highest value that the next code may have
} CodeCursor;

static inline CodeCursor cursor_with_empty_table(uint8_t *bytes, size_t bit, uint32_t code_size) {
    const uint32_t clear = 1U << code_size;
    return (CodeCursor){bytes, bit, code_size, clear, code_size + 1, clear + 1};
}

static inline bool has_empty_table(const CodeCursor *cursor) {
    return cursor->highest == cursor->clear + 1;
}

static inline uint32_t peek_code(const CodeCursor *cursor) {
    const uint8_t *at = cursor->bytes + cursor->bit / 8;
    const uint32_t word =
        at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
    return word >> cursor->bit % 8 & ((1U << cursor->width) - 1);
}

static inline void skip_code(CodeCursor *cursor, uint32_t code) {
    cursor->bit += cursor->width;
    if (code == cursor->clear)
        *cursor = cursor_with_empty_table(cursor->bytes, cursor->bit, cursor->code_size);
    else if (++cursor->highest >= 1U << cursor->width && cursor->width < MAX_CODE_BITS)
        cursor->width++;
}

// Moves on to the next code that is a clear code, an end code or invalid. Nearly all codes pass
// through this loop alone.
static CodeCursor after_plain_codes(CodeCursor cursor, size_t bit_count) {
    while (cursor.bit + cursor.width <= bit_count) {
        const uint32_t code = peek_code(&cursor);
        if (code - cursor.clear <= 1 || code > cursor.highest)
            break;
        skip_code(&cursor, code);
    }
    return cursor;
}

// Leaves the neighbouring codes as they are.
static inline void replace_code(CodeCursor *cursor, uint32_t code) {
    const uint32_t changed_bits = (peek_code(cursor) ^ code) << cursor->bit % 8;
    for (size_t i = 0; i < 3; i++)
        cursor->bytes[cursor->bit / 8 + i] ^= (uint8_t)(changed_bits >> 8 * i);
    skip_code(cursor, code);
}

// Edits the codes in place so that giflib reads them correctly: they are renumbered for a code size
// of at most 8, and an end code follows the last valid one. Returns the status that applies if
// giflib then runs out of pixels.
static GifImageStatus normalize_codes(Writer *codes, uint32_t code_size) {
    const size_t bit_count = 8 * codes->size;
    write_u32(codes, 0);
    if (codes->failed)
        return GIF_IMAGE_NO_MEMORY;
    CodeCursor in = cursor_with_empty_table(codes->data, 0, code_size);
    CodeCursor out = cursor_with_empty_table(codes->data, 0, MIN(code_size, MAX_GIFLIB_CODE_SIZE));
    uint32_t code = 0;
    while (in.bit + in.width <= bit_count) {
        code = peek_code(&in);
        if (code == in.clear + 1 || code > in.highest)
            break;
        // A run of clear codes becomes one, because giflib wipes its whole table for each.
        const bool follows_clear = has_empty_table(&in) && in.bit > 0;
        skip_code(&in, code);
        if (code == in.clear)
            continue;
        if (follows_clear)
            replace_code(&out, out.clear);
        replace_code(&out, code < in.clear ? code % 256 : code - in.clear + out.clear);
        if (out.bit == in.bit && code_size <= MAX_GIFLIB_CODE_SIZE)
            out = in = after_plain_codes(in, bit_count);
    }
    if (out.bit > 0)
        replace_code(&out, out.clear + 1);
    else
        codes->size = 0; // with a code size of 0, the first code is too narrow to be an end code
    if (in.bit + in.width > bit_count)
        return GIF_IMAGE_RUNS_OUT;
    return code == in.clear + 1 ? GIF_IMAGE_ENDS_EARLY : GIF_IMAGE_BROKEN;
}

static void join_sub_blocks(Writer *codes, Reader data) {
    codes->size = 0;
    for (uint8_t size; (size = read_u8(&data)) > 0;) {
        const uint8_t *bytes = read_bytes(&data, size);
        write_bytes(codes, bytes, bytes ? size : 0);
    }
}

// The file has no colours, and giflib is not told of interlacing, as the caller deals with both.
static void write_single_image_gif(Writer *file, const Writer *codes, uint32_t code_size,
                                   int32_t width, int32_t height) {
    file->size = 0;
    write_text(file, "GIF89a");
    write_bytes(file, (uint8_t[7]){0}, 7); // the screen descriptor
    write_text(file, ",");
    write_u32(file, 0); // the image's left and top
    write_u16(file, (uint32_t)width);
    write_u16(file, (uint32_t)height);
    write_u8(file, 0); // its flags
    write_u8(file, MIN(code_size, MAX_GIFLIB_CODE_SIZE));
    for (size_t done = 0; done < codes->size; done += MAX_SUB_BLOCK_BYTES) {
        const size_t size = MIN(codes->size - done, MAX_SUB_BLOCK_BYTES);
        write_u8(file, (uint32_t)size);
        write_bytes(file, codes->data + done, size);
    }
    write_u8(file, 0);
}

static int read_for_giflib(GifFileType *gif, GifByteType *out, int count) {
    const uint8_t *bytes = read_bytes(gif->UserData, (size_t)count);
    if (bytes)
        memcpy(out, bytes, (size_t)count);
    return bytes ? count : 0;
}

// Reads the first `known_count` indexes at once, and then `step` at a time until a step fails.
// Returns false only when memory runs out.
static bool read_indexes(GifBuffers *buffers, size_t pixel_count, size_t known_count,
                         int32_t step) {
    buffers->indexes.count = 0;
    Reader file = reader_over(buffers->file.data, buffers->file.size);
    GifFileType *gif = DGifOpen(&file, read_for_giflib, NULL);
    if (!gif)
        return false;
    GifRecordType record;
    if (DGifGetRecordType(gif, &record) == GIF_OK && DGifGetImageHeader(gif) == GIF_OK) {
        if (known_count > 0 && DGifGetLine(gif, buffers->indexes.items, (int)known_count) == GIF_OK)
            buffers->indexes.count = known_count;
        while (buffers->indexes.count < pixel_count &&
               DGifGetLine(gif, buffers->indexes.items + buffers->indexes.count, step) == GIF_OK)
            buffers->indexes.count += (size_t)step;
    }
    DGifCloseFile(gif, NULL);
    return true;
}

GifImageStatus gif_decompress_image(GifBuffers *buffers, Reader data, int32_t width,
                                    int32_t height) {
    const size_t pixel_count = (size_t)width * height;
    const uint32_t code_size = read_u8(&data);
    buffers->indexes.count = 0;
    if (pixel_count == 0)
        return GIF_IMAGE_WHOLE;
    if (code_size >= MAX_CODE_BITS)
        return GIF_IMAGE_BROKEN;

    join_sub_blocks(&buffers->codes, data);
    const GifImageStatus if_short = normalize_codes(&buffers->codes, code_size);
    if (if_short == GIF_IMAGE_NO_MEMORY || !ARRAY_RESERVE(buffers->indexes, pixel_count))
        return GIF_IMAGE_NO_MEMORY;
    write_single_image_gif(&buffers->file, &buffers->codes, code_size, width, height);
    if (buffers->file.failed || !read_indexes(buffers, pixel_count, 0, width))
        return GIF_IMAGE_NO_MEMORY;
    if (buffers->indexes.count == pixel_count)
        return GIF_IMAGE_WHOLE;
    // giflib does not say how much of a row it read, so a second pass takes that row pixel by
    // pixel.
    if (if_short == GIF_IMAGE_RUNS_OUT &&
        !read_indexes(buffers, pixel_count, buffers->indexes.count, 1))
        return GIF_IMAGE_NO_MEMORY;
    return if_short;
}

void gif_buffers_free(GifBuffers *buffers) {
    writer_free(&buffers->codes);
    writer_free(&buffers->file);
    memory_free(buffers->indexes.items);
}
