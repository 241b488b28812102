#include "sprites/settings/visible.h"

#include "sprites/data/rows.h"

#include <assert.h>
#include <math.h>

// These are out of 255. The second is the threshold in shaders/sprite.frag.
enum { FAINTEST_BLENDED = 8, FAINTEST_ALPHA_TESTED = 64 };

static bool is_visible(Rgba pixel, wisp_blend blend) {
    if (blend == WISP_BLEND_ADDITIVE)
        return MAX(pixel.r, MAX(pixel.g, pixel.b)) * pixel.a >= FAINTEST_BLENDED * 255;
    return pixel.a >= (blend == WISP_BLEND_ALPHA_TEST ? FAINTEST_ALPHA_TESTED : FAINTEST_BLENDED);
}

// The span counts from the left edge of the image's trim.
static VisibleSpan span_in_row(const Image *image, int32_t y, wisp_blend blend) {
    const Rgba *row = image_pixel(image, image->trim.x, y);
    VisibleSpan span = {0, image->trim.width};
    while (span.first < span.end && !is_visible(row[span.first], blend))
        span.first++;
    while (span.first < span.end && !is_visible(row[span.end - 1], blend))
        span.end--;
    return span;
}

static bool is_row_visible(const Image *image, int32_t y, wisp_blend blend) {
    const VisibleSpan span = span_in_row(image, y, blend);
    return span.first < span.end;
}

static void add_image(VisibleExtent *extent, const Image *image, wisp_blend blend) {
    assert(image->pixels || image->trim.height == 0);
    int32_t first_row = image->trim.y, end_row = first_row + image->trim.height;
    while (first_row < end_row && !is_row_visible(image, first_row, blend))
        first_row++;
    while (first_row < end_row && !is_row_visible(image, end_row - 1, blend))
        end_row--;
    if (first_row == end_row)
        return;
    extent->top = fmin(extent->top, first_row - image->info.origin[1]);
    const double bottom = end_row - image->info.origin[1];
    if (bottom < extent->bottom)
        return;
    if (bottom > extent->bottom)
        *extent = (VisibleExtent){extent->top, bottom, INFINITY, -INFINITY};
    const VisibleSpan span = span_in_row(image, end_row - 1, blend);
    const double trim_left = image->trim.x - image->info.origin[0];
    extent->feet_left = fmin(extent->feet_left, trim_left + span.first);
    extent->feet_right = fmax(extent->feet_right, trim_left + span.end);
}

bool measure_visible(const Sprite *sprite, VisibleExtent *extent) {
    *extent = (VisibleExtent){.top = INFINITY, .bottom = -INFINITY};
    for (size_t i = 0; i < sprite->images.count; i++)
        add_image(extent, &sprite->images.items[i], sprite->info.blend);
    return extent->top < extent->bottom;
}
