#include "sprites/formats/canvas.h"

#include <stdlib.h>

bool canvas_create(Canvas *canvas, int32_t width, int32_t height, Report *report) {
    *canvas = (Canvas){width, height, calloc((size_t)width * height, sizeof(Rgba))};
    return canvas->backdrop || report_no_memory(report);
}

void canvas_destroy(Canvas *canvas) {
    free(canvas->backdrop);
}

Image *canvas_begin_frame(const Canvas *canvas, Decoding *decoding, double delay_ms) {
    Image *image =
        sprite_add_image(decoding->sprite, canvas->width, canvas->height, decoding->report);
    if (image) {
        image->info.duration_ms = browser_delay(delay_ms);
        memcpy(image->pixels, canvas->backdrop,
               (size_t)canvas->width * canvas->height * sizeof(Rgba));
    }
    return image;
}

void canvas_cancel_frame(Decoding *decoding) {
    Sprite *sprite = decoding->sprite;
    free(sprite->images.items[--sprite->images.count].pixels);
}

void canvas_end_frame(Canvas *canvas, const Image *image, wisp_rect rect, Disposal disposal) {
    const int32_t width = MIN(rect.width, canvas->width - rect.x);
    if (disposal == DISPOSE_RESTORE || width <= 0)
        return;
    for (int32_t y = rect.y; y < MIN(rect.y + rect.height, canvas->height); y++) {
        const size_t start = (size_t)y * canvas->width + rect.x;
        if (disposal == DISPOSE_CLEAR)
            memset(canvas->backdrop + start, 0, width * sizeof(Rgba));
        else
            memcpy(canvas->backdrop + start, image->pixels + start, width * sizeof(Rgba));
    }
}
