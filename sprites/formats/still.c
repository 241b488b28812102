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

bool recognize_tga(const Reader *file) {
    Reader header = reader_part(file, 0, TGA_HEADER_BYTES);
    const uint8_t *bytes = read_bytes(&header, TGA_HEADER_BYTES);
    if (!bytes)
        return false;
    const int has_palette = bytes[1], kind = bytes[2] & ~8, depth = bytes[16];
    return has_palette <= 1 && kind >= 1 && kind <= 3 &&
           (depth == 8 || depth == 15 || depth == 16 || depth == 24 || depth == 32);
}

// stb_image makes up zeros past the end of a file. Feeding it by hand shows when it does.
typedef struct Feed {
    Reader file;
    char *buffer; // stb's own, which the first read fills; any other read is for exact bytes
    bool starved;
} Feed;

static int feed_read(void *user, char *out, int wanted) {
    Feed *feed = user;
    feed->buffer = feed->buffer ? feed->buffer : out;
    const size_t count = MIN((size_t)wanted, reader_left(&feed->file));
    feed->starved |= count < (size_t)wanted && (count == 0 || out != feed->buffer);
    const uint8_t *bytes = read_bytes(&feed->file, count);
    if (bytes)
        memcpy(out, bytes, count);
    return (int)count;
}

static void feed_skip(void *user, int count) {
    Feed *feed = user;
    read_bytes(&feed->file, MIN((size_t)count, reader_left(&feed->file)));
}

static int feed_ended(void *user) {
    return reader_left(&((Feed *)user)->file) == 0;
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

    Feed feed = {.file = *file};
    const stbi_io_callbacks callbacks = {feed_read, feed_skip, feed_ended};
    stbi_uc *pixels = stbi_load_from_callbacks(&callbacks, &feed, &width, &height, NULL, 4);
    if (pixels && !feed.starved)
        return sprite_take_image(decoding->sprite, width, height, (Rgba *)pixels,
                                 decoding->report) != NULL;
    free(pixels);
    if (!pixels && errno == ENOMEM)
        return report_no_memory(decoding->report);
    return feed.starved ? report_fail(decoding->report, WISP_ERROR_DAMAGED, "the file is cut short")
                        : report_fail(decoding->report, WISP_ERROR_DAMAGED, "cannot decode: %s",
                                      stbi_failure_reason());
}

// `length` is what the segment claims to hold.
static bool huffman_tables_fit(Reader tables, int32_t length) {
    while (length > 0) {
        read_u8(&tables); // which table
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

// Before version 2.28, stb_image writes past its arrays for a table of more than 256 codes.
bool decode_jpeg(Decoding *decoding) {
    enum { HUFFMAN_TABLES = 0xc4, FIRST_RESTART = 0xd0, END_OF_IMAGE = 0xd9, SCAN = 0xda };
    enum { MOST_SCANS = 100 }; // each walks the whole image, for ten bytes
    Reader file = decoding->file;
    uint32_t scans = 0;
    for (uint8_t previous = 0, byte; !file.failed; previous = byte) {
        byte = read_u8(&file);
        if (previous == 0xff && byte == END_OF_IMAGE)
            break;
        if (previous != 0xff || byte == 0 || byte == 0xff ||
            (byte >= FIRST_RESTART && byte < END_OF_IMAGE))
            continue;
        const int32_t with_own_two = read_u16_be(&file), length = MAX(with_own_two - 2, 0);
        if (byte == HUFFMAN_TABLES && !huffman_tables_fit(file, length))
            return report_fail(decoding->report, WISP_ERROR_DAMAGED, "a Huffman table is broken");
        if (byte == SCAN && ++scans > MOST_SCANS)
            return report_fail(decoding->report, WISP_ERROR_LIMIT, "over the limit of %d scans",
                               MOST_SCANS);
        read_bytes(&file, (size_t)length);
    }
    return decode_still(decoding);
}
