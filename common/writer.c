#include "common/writer.h"

#include "common/allocator.h"
#include "common/array.h"

#include <string.h>

void writer_free(Writer *writer) {
    memory_free(writer->data);
    *writer = (Writer){0};
}

const char *writer_text(const Writer *writer) {
    return writer->data ? (const char *)writer->data : "";
}

void write_bytes(Writer *writer, const void *bytes, size_t count) {
    const size_t wanted = writer->size + count + 1;
    if (!writer->failed && (!writer->data || wanted > writer->capacity))
        writer->failed = !array_grow(&writer->data, &writer->capacity, wanted, 1);
    if (writer->failed)
        return;
    if (count > 0)
        memcpy(writer->data + writer->size, bytes, count);
    writer->size += count;
    writer->data[writer->size] = 0;
}

void write_text(Writer *writer, const char *text) {
    write_bytes(writer, text, strlen(text));
}

void write_format(Writer *writer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_format_list(format, arguments);
    va_end(arguments);
    if (text)
        write_text(writer, text);
    else
        writer->failed = true;
    memory_free(text);
}

void write_utf8(Writer *writer, uint32_t code_point) {
    static const uint8_t leads[] = {0x00, 0xc0, 0xe0, 0xf0};
    int more = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    write_u8(writer, leads[more] | code_point >> (6 * more));
    while (more-- > 0)
        write_u8(writer, 0x80 | (code_point >> (6 * more) & 0x3f));
}

void write_u8(Writer *writer, uint32_t value) {
    write_bytes(writer, &(uint8_t){(uint8_t)value}, 1);
}

void write_u16(Writer *writer, uint32_t value) {
    write_u8(writer, value);
    write_u8(writer, value >> 8);
}

void write_u32(Writer *writer, uint32_t value) {
    write_u16(writer, value);
    write_u16(writer, value >> 16);
}

void write_u64(Writer *writer, uint64_t value) {
    write_u32(writer, (uint32_t)value);
    write_u32(writer, (uint32_t)(value >> 32));
}

void write_u16_be(Writer *writer, uint32_t value) {
    write_u8(writer, value >> 8);
    write_u8(writer, value);
}

void write_u32_be(Writer *writer, uint32_t value) {
    write_u16_be(writer, value >> 16);
    write_u16_be(writer, value);
}

void write_f32(Writer *writer, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    write_u32(writer, bits);
}

void write_f64(Writer *writer, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    write_u64(writer, bits);
}
