#include "sprites/formats/canvas.h"

Image *canvas_begin_frame(const Canvas *canvas, Decoding *decoding) {
    Image *image = sprite_add_frame(decoding->sprite, canvas->width, canvas->height,
                                    canvas->frame_count, decoding->report);
    if (!image || !canvas->backdrop)
        return image;
    const wisp_rect cleared = canvas->cleared;
    memcpy(image->pixels, canvas->backdrop, (size_t)canvas->width * canvas->height * sizeof(Rgba));
    for (int32_t y = cleared.y; y < cleared.y + cleared.height; y++)
        memset(image->pixels + (size_t)y * canvas->width + cleared.x, 0,
               cleared.width * sizeof(Rgba));
    return image;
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
