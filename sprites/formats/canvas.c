#include "sprites/formats/canvas.h"

#include <assert.h>
#include <stdlib.h>

Image *canvas_begin_frame(const Canvas *canvas, Decoding *decoding) {
    assert(decoding->sprite->images.count < canvas->frame_count);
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

void canvas_end_frame(Canvas *canvas, Image *image, const FrameControl *frame) {
    // Browsers show a frame for 100 ms if its delay is 10 ms or less, and files rely on that.
    image->info.duration_ms = frame->delay_ms <= 10 ? DEFAULT_DURATION_MS : frame->delay_ms;
    if (frame->disposal == DISPOSE_RESTORE)
        return;
    wisp_rect rect = frame->rect;
    rect.width = MIN(rect.width, canvas->width - rect.x);
    rect.height = MIN(rect.height, canvas->height - rect.y);
    const bool clears = frame->disposal == DISPOSE_CLEAR && rect.width > 0;
    const bool clears_all = clears && rect.width == canvas->width && rect.height == canvas->height;
    canvas->backdrop = clears_all ? NULL : image->pixels;
    canvas->cleared = clears ? rect : (wisp_rect){0};
}

// Both colours and the result have straight alpha.
static Rgba blend_over(Rgba top, Rgba bottom) {
    if (top.a == 255 || bottom.a == 0)
        return top;
    if (top.a == 0)
        return bottom;
    const uint32_t top_share = top.a * 255U, bottom_share = bottom.a * (255U - top.a);
    const uint32_t total = top_share + bottom_share;
    return (Rgba){
        (uint8_t)((top.r * top_share + bottom.r * bottom_share + total / 2) / total),
        (uint8_t)((top.g * top_share + bottom.g * bottom_share + total / 2) / total),
        (uint8_t)((top.b * top_share + bottom.b * bottom_share + total / 2) / total),
        (uint8_t)((total + 127) / 255),
    };
}

static void paint_frame(Image *image, const FrameControl *frame, const Rgba *pixels) {
    const wisp_rect rect = frame->rect;
    assert(image_contains_rect(image, rect));
    for (int32_t y = 0; y < rect.height; y++, pixels += rect.width) {
        Rgba *row = image->pixels + (size_t)(rect.y + y) * image->info.width + rect.x;
        if (!frame->blends)
            memcpy(row, pixels, rect.width * sizeof(Rgba));
        else
            for (int32_t x = 0; x < rect.width; x++)
                row[x] = blend_over(pixels[x], row[x]);
    }
}

bool canvas_add_frame(Canvas *canvas, Decoding *decoding, const FrameControl *frame, Rgba *pixels) {
    // The pixels of a still become its image directly, which saves a copy of a large picture.
    const bool is_whole_still = canvas->frame_count == 1 && frame->rect.width == canvas->width &&
                                frame->rect.height == canvas->height;
    Image *image = is_whole_still ? sprite_take_image(decoding->sprite, canvas->width,
                                                      canvas->height, pixels, decoding->report)
                                  : canvas_begin_frame(canvas, decoding);
    if (!is_whole_still) {
        if (image)
            paint_frame(image, frame, pixels);
        free(pixels);
    }
    if (image)
        canvas_end_frame(canvas, image, frame);
    return image != NULL;
}
