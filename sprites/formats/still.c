// JPEG, BMP and TGA, through stb_image.
#include "sprites/formats/decoders.h"
#include "sprites/formats/stb_build.h"

#include <errno.h>
#include <stdlib.h>

enum { TGA_HEADER_BYTES = 18 };

bool recognize_jpeg(const Reader *file) {
    return reader_has(file, 0, "\xff\xd8\xff");
}

bool recognize_bmp(const Reader *file) {
    return reader_has(file, 0, "BM");
}

// A TGA file has no signature, so this checks that the fields of its header have possible values.
bool recognize_tga(const Reader *file) {
    Reader header = reader_part(file, 0, TGA_HEADER_BYTES);
    const uint8_t *bytes = read_bytes(&header, TGA_HEADER_BYTES);
    if (!bytes)
        return false;
    const int has_palette = bytes[1], kind = bytes[2] & ~8, depth = bytes[16];
    return has_palette <= 1 && kind >= 1 && kind <= 3 &&
           (depth == 8 || depth == 15 || depth == 16 || depth == 24 || depth == 32);
}

// stb_image reads zeros past the end of a file, and reports no error. Giving it the file through
// callbacks shows when that happens.
typedef struct StillStream {
    Reader file;
    // The destination of the first read, which is stb_image's read-ahead buffer. It may be filled
    // only in part. A read to any other place needs every byte that it asks for.
    char *buffer;
    bool ran_out;
} StillStream;

static int stream_read(void *user, char *out, int wanted) {
    StillStream *stream = user;
    stream->buffer = stream->buffer ? stream->buffer : out;
    const size_t count = MIN((size_t)wanted, reader_left(&stream->file));
    stream->ran_out |= count < (size_t)wanted && (count == 0 || out != stream->buffer);
    const uint8_t *bytes = read_bytes(&stream->file, count);
    if (bytes)
        memcpy(out, bytes, count);
    return (int)count;
}

static void stream_skip(void *user, int count) {
    StillStream *stream = user;
    read_bytes(&stream->file, MIN((size_t)count, reader_left(&stream->file)));
}

static int stream_ended(void *user) {
    return reader_left(&((StillStream *)user)->file) == 0;
}

bool decode_still(Decoding *decoding) {
    const Reader *file = &decoding->file;
    int width, height;
    errno = 0;
    if (!stbi_info_from_memory(file->data, (int)file->size, &width, &height, NULL))
        return errno == ENOMEM
                   ? report_no_memory(decoding->report)
                   : report_fail(decoding->report, WISP_ERROR_DAMAGED,
                                 "the %s header is broken, or of a kind that is not supported",
                                 decoding->sprite->info.format);
    // A BMP stored from the top down has a negative height.
    if (!tally_images(&(Tally){0}, 1, width, llabs(height), decoding->report))
        return false;

    StillStream stream = {.file = *file};
    const stbi_io_callbacks callbacks = {stream_read, stream_skip, stream_ended};
    stbi_uc *pixels = stbi_load_from_callbacks(&callbacks, &stream, &width, &height, NULL, 4);
    if (pixels && !stream.ran_out)
        return sprite_take_image(decoding->sprite, width, height, (Rgba *)pixels,
                                 decoding->report) != NULL;
    free(pixels);
    if (!pixels && errno == ENOMEM)
        return report_no_memory(decoding->report);
    return stream.ran_out
               ? report_fail(decoding->report, WISP_ERROR_DAMAGED, "the file is cut short")
               : report_fail(decoding->report, WISP_ERROR_DAMAGED, "cannot decode: %s",
                             stbi_failure_reason());
}

// Checks that no table in a DHT segment has over 256 codes. `length` is the segment's stated size.
static bool huffman_tables_fit(Reader tables, int32_t length) {
    while (length > 0) {
        read_u8(&tables); // the table's class and number
        uint32_t codes = 0;
        for (int bits = 1; bits <= 16; bits++)
            codes += read_u8(&tables);
        if (codes > 256)
            return false;
        read_bytes(&tables, codes);
        length -= 17 + (int32_t)codes;
    }
    return true;
}

// Checks the file's segments before stb_image sees them. Before version 2.28, stb_image writes past
// its arrays for a Huffman table of more than 256 codes.
bool decode_jpeg(Decoding *decoding) {
    enum { HUFFMAN_TABLES = 0xc4, FIRST_RESTART = 0xd0, END_OF_IMAGE = 0xd9, SCAN = 0xda };
    enum { MAX_SCANS = 100 }; // a scan of ten bytes costs a pass over the whole image
    Reader file = decoding->file;
    uint32_t scans = 0;
    for (uint8_t previous = 0, byte; !file.failed; previous = byte) {
        byte = read_u8(&file);
        if (previous == 0xff && byte == END_OF_IMAGE)
            break;
        if (previous != 0xff || byte == 0 || byte == 0xff ||
            (byte >= FIRST_RESTART && byte < END_OF_IMAGE))
            continue;
        const int32_t segment_size = read_u16_be(&file), length = MAX(segment_size - 2, 0);
        if (byte == HUFFMAN_TABLES && !huffman_tables_fit(file, length))
            return report_fail(decoding->report, WISP_ERROR_DAMAGED, "a Huffman table is broken");
        if (byte == SCAN && ++scans > MAX_SCANS)
            return report_fail(decoding->report, WISP_ERROR_LIMIT, "over the limit of %d scans",
                               MAX_SCANS);
        read_bytes(&file, (size_t)length);
    }
    return decode_still(decoding);
}
