// The bounds-checked byte reader under every binary parser. Reading past the end yields zeros and
// sets `failed`, so a parser reads a whole record and checks once.
#ifndef COMMON_READER_H
#define COMMON_READER_H

#include "common/common_names.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct Reader {
    const uint8_t *data; // borrowed
    size_t size, position;
    bool failed;
} Reader;

static inline Reader reader_over(const void *data, size_t size) {
    return (Reader){.data = data, .size = size};
}

static inline size_t reader_left(const Reader *reader) {
    return reader->size - reader->position;
}

// Steps over `count` bytes and returns their address, or null if they are not all there.
static inline const uint8_t *read_bytes(Reader *reader, size_t count) {
    if (reader->failed || !reader->data || count > reader_left(reader)) {
        reader->failed = true;
        return NULL;
    }
    reader->position += count;
    return reader->data + reader->position - count;
}

// Returns a reader over part of another's data, or a failed one if that part is not all there. The
// offset counts from the start of the data, and not from the position.
static inline Reader reader_part(const Reader *reader, size_t offset, size_t size) {
    if (!reader->data || offset > reader->size || size > reader->size - offset)
        return (Reader){.failed = true};
    return reader_over(reader->data + offset, size);
}

// Whether the data has these characters at that offset from its start.
static inline bool reader_has(const Reader *reader, size_t offset, const char *magic) {
    const Reader part = reader_part(reader, offset, strlen(magic));
    return !part.failed && memcmp(part.data, magic, part.size) == 0;
}

static inline uint8_t read_u8(Reader *reader) {
    const uint8_t *bytes = read_bytes(reader, 1);
    return bytes ? bytes[0] : 0;
}

// Numbers are little-endian, unless the name ends in _be.
static inline uint16_t read_u16(Reader *reader) {
    const uint8_t *bytes = read_bytes(reader, 2);
    return bytes ? (uint16_t)(bytes[0] | bytes[1] << 8) : 0;
}

static inline uint32_t read_u32(Reader *reader) {
    const uint32_t low = read_u16(reader);
    return low | (uint32_t)read_u16(reader) << 16;
}

static inline uint64_t read_u64(Reader *reader) {
    const uint64_t low = read_u32(reader);
    return low | (uint64_t)read_u32(reader) << 32;
}

static inline uint16_t read_u16_be(Reader *reader) {
    const uint16_t swapped = read_u16(reader);
    return (uint16_t)(swapped << 8 | swapped >> 8);
}

static inline uint32_t read_u32_be(Reader *reader) {
    const uint32_t high = read_u16_be(reader);
    return high << 16 | read_u16_be(reader);
}

static inline int16_t read_i16(Reader *reader) {
    return (int16_t)read_u16(reader);
}

static inline int32_t read_i32(Reader *reader) {
    return (int32_t)read_u32(reader);
}

static inline float read_f32(Reader *reader) {
    const uint32_t bits = read_u32(reader);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline double read_f64(Reader *reader) {
    const uint64_t bits = read_u64(reader);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#endif
