// JPEG. stb_image decodes it, once this file has ruled out what stb_image cannot handle safely.
#include "sprites/formats/decoders.h"
#include "sprites/formats/still.h"

bool recognize_jpeg(const Reader *file) {
    return reader_has(file, 0, "\xff\xd8\xff");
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
    return still_add_image(decoding, decoding->file) != NULL;
}
