// Reads a .spr by the format's specification, without wisp's decoder. Any fault fails the test.
#ifndef TESTS_PROGRAM_SPR_PARSER_H
#define TESTS_PROGRAM_SPR_PARSER_H

#include "common/rgba.h"

#include <stddef.h>

enum { PARSED_MAX_FRAMES = 32, PARSED_MAX_IMAGES = 32 };

typedef struct ParsedSprImage {
    int32_t left, up; // the top left corner, relative to the origin, with Y up
    int32_t width, height;
    const uint8_t *pixels; // one index each, or four bytes each in version 32
} ParsedSprImage;

typedef struct ParsedSprFrame {
    int32_t type, count; // a single frame has a count of 1
    float intervals[PARSED_MAX_IMAGES];
    ParsedSprImage images[PARSED_MAX_IMAGES];
} ParsedSprFrame;

typedef struct ParsedSpr {
    int32_t version, type;
    int32_t texture_format; // only in version 2, like the palette
    const uint8_t *palette;
    float radius;
    int32_t width, height, frame_count, sync_type;
    ParsedSprFrame frames[PARSED_MAX_FRAMES];
} ParsedSpr;

// The result lasts until the next call.
const ParsedSpr *parse_spr(const char *path);

static inline uint8_t spr_index(const ParsedSprImage *image, int32_t x, int32_t y) {
    return image->pixels[y * image->width + x];
}

// For version 32 this is the pixel. For version 2 it is the palette's entry, with an alpha of 255.
Rgba spr_color(const ParsedSpr *spr, const ParsedSprImage *image, int32_t x, int32_t y);

#endif
