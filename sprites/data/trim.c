#include "sprites/data/trim.h"

#include "sprites/data/rows.h"

#include <stdlib.h>
#include <string.h>

enum { PIXELS_WORTH_THREADS = 1 << 20 };

typedef struct TrimWork {
    Image *images;
    ColorKey key;
} TrimWork;

static void apply_color_key(Image *image, ColorKey key) {
    const size_t count = (size_t)image->info.width * image->info.height;
    for (Rgba *pixel = image->pixels; pixel < image->pixels + count; pixel++)
        if (abs(pixel->r - key.color.r) <= key.tolerance &&
            abs(pixel->g - key.color.g) <= key.tolerance &&
            abs(pixel->b - key.color.b) <= key.tolerance)
            *pixel = (Rgba){0};
}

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

static void trim_one(void *data, uint32_t index) {
    const TrimWork *work = data;
    Image *image = &work->images[index];
    if (image->is_cropped)
        return;
    if (work->key.enabled)
        apply_color_key(image, work->key);
    image->trim = visible_rect(image);
    image->content = hash_visible(image);
}

void trim_and_crop(Image *image, ColorKey key) {
    trim_one(&(TrimWork){image, key}, 0);
    const wisp_rect trim = image->trim;
    const size_t row_bytes = trim.width * sizeof(Rgba);
    for (int32_t y = 0; y < trim.height; y++)
        memmove(image->pixels + (size_t)y * trim.width, image_pixel(image, trim.x, trim.y + y),
                row_bytes);
    image->is_cropped = true;
    Rgba *shrunk = realloc(image->pixels, MAX(row_bytes * trim.height, sizeof(Rgba)));
    image->pixels = shrunk ? shrunk : image->pixels;
}

void trim_images(Sprite *sprite, ColorKey key, const wisp_host *host) {
    TrimWork work = {sprite->images.items, key};
    const uint32_t count = (uint32_t)sprite->images.count;
    size_t pixels = 0;
    for (uint32_t i = 0; i < count; i++)
        pixels += (size_t)work.images[i].info.width * work.images[i].info.height;
    if (host->run_jobs && count > 1 && pixels >= PIXELS_WORTH_THREADS) {
        host->run_jobs(host->user, trim_one, &work, count);
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        trim_one(&work, i);
}
