#include "sprites/formats/canvas.h"

#include <stdlib.h>

Image *canvas_begin_frame(const Canvas *canvas, Decoding *decoding) {
    if (!canvas->backdrop)
        return sprite_add_image(decoding->sprite, canvas->width, canvas->height, decoding->report);
    const size_t size = (size_t)canvas->width * canvas->height * sizeof(Rgba);
    const wisp_rect cleared = canvas->cleared;
    Rgba *pixels = malloc(size);
    if (pixels)
        memcpy(pixels, canvas->backdrop, size);
    for (int32_t y = cleared.y; pixels && y < cleared.y + cleared.height; y++)
        memset(pixels + (size_t)y * canvas->width + cleared.x, 0, cleared.width * sizeof(Rgba));
    return sprite_take_image(decoding->sprite, canvas->width, canvas->height, pixels,
                             decoding->report);
}

void canvas_end_frame(Canvas *canvas, const Image *image, wisp_rect rect, Disposal disposal) {
    if (disposal == DISPOSE_RESTORE)
        return;
    rect.width = MIN(rect.width, canvas->width - rect.x);
    rect.height = MIN(rect.height, canvas->height - rect.y);
    const bool clears = disposal == DISPOSE_CLEAR && rect.width > 0;
    const bool clears_all = clears && rect.width == canvas->width && rect.height == canvas->height;
    canvas->backdrop = clears_all ? NULL : image->pixels;
    canvas->cleared = clears ? rect : (wisp_rect){0};
}
