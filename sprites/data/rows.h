// The loops that every pixel passes through between decoding and upload. They work on four pixels
// at a time.
#ifndef SPRITES_DATA_ROWS_H
#define SPRITES_DATA_ROWS_H

#include "common/library_names.h"
#include "common/rgba.h"

// The part of a row from its first pixel that is not clear to just past its last. If the whole row
// is clear, `first` equals `end`.
typedef struct VisibleSpan {
    int32_t first, end;
} VisibleSpan;

VisibleSpan find_visible_span(const Rgba *pixels, int32_t count);

// Copies the pixels, and writes zero for those that are clear, whatever their colour.
void copy_visible_pixels(const Rgba *pixels, int32_t count, Rgba *out);

// Gives the same result as premultiplied() on each pixel.
void premultiply_row(const Rgba *pixels, int32_t count, Rgba *out);

// Halves two rows into one. Each of the `count` results is the rounded mean of a 2x2 square.
void average_rows(const Rgba *top, const Rgba *bottom, int32_t count, Rgba *out);

#endif
