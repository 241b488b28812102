#include "sprites/data/trim.h"

#include "common/allocator.h"
#include "sprites/data/rows.h"
#include "sprites/data/visible_rows.h"

#include <string.h>

static wisp_rect visible_rect(const Image *image) {
    const int32_t width = image->info.width;
    int32_t left = width, right = 0, top = -1, bottom = 0;
    for (int32_t y = 0; y < image->info.height; y++) {
        const VisibleSpan span = find_visible_span(image->pixels + (size_t)y * width, width);
        if (span.first == span.end)
            continue;
        left = MIN(left, span.first);
        right = MAX(right, span.end);
        top = top < 0 ? y : top;
        bottom = y + 1;
    }
    return top < 0 ? (wisp_rect){0} : (wisp_rect){left, top, right - left, bottom - top};
}

// The colour under a clear pixel is never drawn, so clear pixels are hashed as zero.
static Hash hash_visible(const Image *image) {
    const wisp_rect trim = image->trim;
    Hash hash = hash_number((Hash){0}, (uint64_t)trim.width << 32 | (uint64_t)trim.height);
    Rgba visible[1024];
    for (int32_t y = trim.y; y < trim.y + trim.height; y++) {
        const Rgba *row = image->pixels + (size_t)y * image->info.width + trim.x;
        for (size_t left = (size_t)trim.width, count; left > 0; left -= count, row += count) {
            count = MIN(left, COUNT_OF(visible));
            copy_visible_pixels(row, (int32_t)count, visible);
            hash = hash_bytes(hash, visible, count * sizeof *row);
        }
    }
    return hash;
}

void trim_image(Image *image) {
    image->trim = visible_rect(image);
    image->content = hash_visible(image);
    for (int blend = 0; blend < BLEND_COUNT; blend++)
        image->visible[blend] = find_visible_rows(image, (wisp_blend)blend);
    image->is_trimmed = true;
}

void copy_trimmed_pixels(const Image *image, Rgba *out) {
    const wisp_rect trim = image->trim;
    for (int32_t y = 0; y < trim.height; y++)
        memmove(out + (size_t)y * trim.width, image_pixel(image, trim.x, trim.y + y),
                trim.width * sizeof(Rgba));
}

void crop_image(Image *image) {
    if (image->is_cropped)
        return;
    copy_trimmed_pixels(image, image->pixels);
    image->is_cropped = true;
    Rgba *shrunk = memory_resize(image->pixels, MAX(trimmed_bytes(image), sizeof(Rgba)));
    image->pixels = shrunk ? shrunk : image->pixels;
}
