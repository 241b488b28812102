// The work that every pixel goes through on its way to the pages, done four pixels at a time.
#ifndef SPRITES_DATA_ROWS_H
#define SPRITES_DATA_ROWS_H

#include "common/rgba.h"

// From the first pixel that is not clear to just past the last. They are equal if there is none.
typedef struct VisibleSpan {
    int32_t first, end;
} VisibleSpan;

VisibleSpan find_visible_span(const Rgba *pixels, int32_t count);

// As premultiplied() does.
void premultiply_row(const Rgba *pixels, int32_t count, Rgba *out);

// Each of `count` texels becomes the rounded mean of two from each row.
void average_rows(const Rgba *top, const Rgba *bottom, int32_t count, Rgba *out);

#endif
