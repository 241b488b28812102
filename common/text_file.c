#include "common/text_file.h"

#include "common/reader.h"
#include "common/writer.h"

// Zero bytes would end the string early and hide the rest of the file, so they become spaces.
static void write_utf16(Writer *utf8, Reader *file, uint16_t (*read_unit)(Reader *)) {
    while (reader_left(file) >= 2) {
        uint32_t character = read_unit(file);
        if (character >> 10 == 0xd800 >> 10)
            character = 0x10000 + ((character & 0x3ff) << 10 | (read_unit(file) & 0x3ffU));
        write_utf8(utf8, character ? character : ' ');
    }
}

char *text_from_file(const void *data, size_t size) {
    Reader file = reader_over(data, size);
    Reader start = file;
    // UTF-16 without a byte order mark is told by its first character, which is taken to be ASCII.
    const uint16_t first = read_u16(&start);
    Writer raw = {0};
    if (first == 0xfeff || (first > 0 && first < 0x80)) {
        write_utf16(&raw, &file, read_u16);
    } else if (first == 0xfffe || (first > 0 && first % 256 == 0)) {
        write_utf16(&raw, &file, read_u16_be);
    } else {
        while (reader_left(&file) > 0) {
            const uint8_t byte = read_u8(&file);
            write_u8(&raw, byte ? byte : ' ');
        }
    }

    Writer clean = {.failed = raw.failed};
    write_text(&clean, "");
    for (const char *next = writer_text(&raw); *next;) {
        const uint32_t character = text_next_character(&next);
        const bool is_mark = character == 0xfeff;
        const bool is_dos_end = character == 0x1a && !*next;
        if (!is_mark && !is_dos_end && !(character == '\r' && *next == '\n'))
            write_utf8(&clean, character == '\r' ? '\n' : character);
    }
    writer_free(&raw);
    if (clean.failed)
        writer_free(&clean);
    return (char *)clean.data;
}
