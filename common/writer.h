// A growable buffer of bytes or text. A zeroed one is empty. When memory runs out it sets `failed`
// and ignores later writes, so a caller writes everything and checks once.
#ifndef COMMON_WRITER_H
#define COMMON_WRITER_H

#include "common/text.h"

#include <stdint.h>

typedef struct Writer {
    uint8_t *data; // owned; a zero byte follows the last one written
    size_t size, capacity;
    bool failed;
} Writer;

void writer_free(Writer *writer);
// Returns what has been written as a string, which is never null.
const char *writer_text(const Writer *writer);

void write_bytes(Writer *writer, const void *bytes, size_t count);
void write_text(Writer *writer, const char *text);
void write_format(Writer *writer, const char *format, ...) PRINTF_LIKE(2);
void write_utf8(Writer *writer, uint32_t code_point);

// Numbers are little-endian, unless the name ends in _be.
void write_u8(Writer *writer, uint32_t value);
void write_u16(Writer *writer, uint32_t value);
void write_u32(Writer *writer, uint32_t value);
void write_u64(Writer *writer, uint64_t value);
void write_u16_be(Writer *writer, uint32_t value);
void write_u32_be(Writer *writer, uint32_t value);
void write_f32(Writer *writer, float value);
void write_f64(Writer *writer, double value);

#endif
