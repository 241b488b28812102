#include "sprites/data/visible_rows.h"

#include <string.h>

enum { BLOCK_PIXELS = 16 };

// Returns a pixel that is at least as high, in each channel, as any in the block. If it cannot be
// seen then none of them can, which is the quick way through a faint halo or a black background.
static inline Rgba upper_bound_of_block(const Rgba *pixels) {
    uint32_t words[BLOCK_PIXELS], all = 0;
    memcpy(words, pixels, sizeof words);
    for (size_t i = 0; i < BLOCK_PIXELS; i++)
        all |= words[i];
    Rgba bound;
    memcpy(&bound, &all, sizeof bound);
    return bound;
}

// Counts from the left edge of the trim, and returns its width if nothing is visible.
static int32_t first_visible(const Image *image, int32_t y, wisp_blend blend) {
    const Rgba *row = image_pixel(image, image->trim.x, y);
    const int32_t width = image->trim.width;
    for (int32_t x = 0; x < width; x += BLOCK_PIXELS)
        if (x + BLOCK_PIXELS > width || is_visible_pixel(upper_bound_of_block(row + x), blend))
            for (int32_t i = x; i < MIN(x + BLOCK_PIXELS, width); i++)
                if (is_visible_pixel(row[i], blend))
                    return i;
    return width;
}

// The last row may hold only the tip of one toe, so the base is measured a little higher.
static void measure_base(VisibleRows *rows, const Image *image, wisp_blend blend) {
    enum { ANKLES_IN_HEIGHT = 16 };
    int32_t y = rows->end - 1 - (rows->end - rows->first) / ANKLES_IN_HEIGHT;
    int32_t left;
    while ((left = first_visible(image, y, blend)) == image->trim.width)
        y++;
    const Rgba *row = image_pixel(image, image->trim.x, y);
    int32_t right = left, gap = 0;
    for (int32_t x = left; x < image->trim.width; x++) {
        if (is_visible_pixel(row[x], blend)) {
            gap = MAX(gap, x - right);
            right = x + 1;
        }
    }
    rows->base_left = (uint16_t)(image->trim.x + left);
    rows->base_right = (uint16_t)(image->trim.x + right);
    rows->base_gap = (uint16_t)gap;
}

VisibleRows find_visible_rows(const Image *image, wisp_blend blend) {
    const wisp_rect trim = image->trim;
    int32_t first = trim.y, end = trim.y + trim.height, left, right = trim.width;
    while (first < end && first_visible(image, first, blend) == trim.width)
        first++;
    if (first == end)
        return (VisibleRows){0};
    while ((left = first_visible(image, end - 1, blend)) == trim.width)
        end--;
    while (!is_visible_pixel(*image_pixel(image, trim.x + right - 1, end - 1), blend))
        right--;
    VisibleRows rows = {(uint16_t)first, (uint16_t)end, (uint16_t)(trim.x + left),
                        .feet_right = (uint16_t)(trim.x + right)};
    measure_base(&rows, image, blend);
    return rows;
}
