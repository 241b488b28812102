// From one inflated row of a PNG to pixels.
#ifndef SPRITES_FORMATS_PNG_ROWS_H
#define SPRITES_FORMATS_PNG_ROWS_H

#include "sprites/formats/png_chunks.h"

// The zeros that must lie before a row, where filters look for the pixel left of the first.
enum { PNG_ROW_MARGIN = 8 };

typedef struct PngColors {
    uint32_t channels, depth;
    bool uses_table; // for a palette, and for grey of up to 8 bits
    Rgba table[256];
    bool has_key;
    uint16_t key[3]; // the samples of the one colour that is clear
} PngColors;

PngColors png_colors(const PngOutline *outline);

static inline size_t png_row_bytes(const PngColors *colors, int32_t width) {
    return ((size_t)width * colors->channels * colors->depth + 7) / 8;
}

// `filtered` is the filter's number and then `size` bytes. False for an unknown filter.
bool png_unfilter(const PngColors *colors, const uint8_t *filtered, const uint8_t *above,
                  uint8_t *row, size_t size);
// Writes to every `step`th pixel.
void png_expand(const PngColors *colors, const uint8_t *row, int32_t width, Rgba *out,
                int32_t step);

#endif
