#include "sprites/formats/canvas.h"

#include "common/allocator.h"

#include <assert.h>

bool canvas_start(Canvas *canvas, Decoding *decoding, const ImageTotals *totals) {
    canvas->painted_count = decoding->sink ? canvas->frame_count : MIN(canvas->frame_count, 1);
    return decoding_expect(decoding, totals);
}

bool canvas_end(Canvas *canvas, Decoding *decoding, bool succeeded) {
    Sprite *sprite = decoding->sprite;
    const size_t count = sprite->images.count;
    if (count > 0 && sprite->images.items[count - 1].pixels == canvas->pixels)
        sprite->images.items[count - 1].is_external = false;
    else
        memory_free(canvas->pixels);
    memory_free(canvas->under.items);
    for (size_t i = count; succeeded && count == canvas->painted_count && i < canvas->frame_count;
         i++)
        succeeded = sprite_add_empty_image(sprite, canvas->width, canvas->height, decoding->report);
    return succeeded;
}

static Rgba *disposed_row(const Canvas *canvas, int32_t y) {
    return canvas->pixels + (size_t)(canvas->disposed.y + y) * canvas->width + canvas->disposed.x;
}

static void dispose_of_frame(const Canvas *canvas) {
    const size_t width = (size_t)canvas->disposed.width;
    for (int32_t y = 0; canvas->disposal != DISPOSE_KEEP && y < canvas->disposed.height; y++) {
        if (canvas->disposal == DISPOSE_CLEAR)
            memset(disposed_row(canvas, y), 0, width * sizeof(Rgba));
        else
            memcpy(disposed_row(canvas, y), canvas->under.items + y * width, width * sizeof(Rgba));
    }
}

// Returns false if memory runs out.
static bool prepare_disposal(Canvas *canvas, const FrameControl *frame) {
    wisp_rect rect = frame->rect;
    rect.width = MIN(rect.width, canvas->width - rect.x);
    rect.height = MIN(rect.height, canvas->height - rect.y);
    canvas->disposal = MIN(rect.width, rect.height) > 0 ? frame->disposal : DISPOSE_KEEP;
    canvas->disposed = rect;
    if (canvas->disposal != DISPOSE_RESTORE)
        return true;
    const size_t width = (size_t)rect.width;
    if (!ARRAY_RESERVE(canvas->under, width * rect.height))
        return false;
    for (int32_t y = 0; y < rect.height; y++)
        memcpy(canvas->under.items + y * width, disposed_row(canvas, y), width * sizeof(Rgba));
    return true;
}

Image *canvas_begin_frame(Canvas *canvas, Decoding *decoding, const FrameControl *frame) {
    Sprite *sprite = decoding->sprite;
    assert(sprite->images.count < canvas->painted_count);
    if (!decoding_finish_images(decoding, sprite->images.count))
        return NULL;
    if (canvas->pixels)
        dispose_of_frame(canvas);
    else
        canvas->pixels = memory_zeroed((size_t)canvas->width * canvas->height, sizeof(Rgba));
    const bool is_last = sprite->images.count + 1 == canvas->painted_count;
    if (!canvas->pixels || (!is_last && !prepare_disposal(canvas, frame))) {
        report_no_memory(decoding->report);
        return NULL;
    }
    Image *image = sprite_add_empty_image(sprite, canvas->width, canvas->height, decoding->report);
    if (!image)
        return NULL;
    image->pixels = canvas->pixels;
    image->is_external = true;
    // Browsers show a frame for 100 ms if its delay is 10 ms or less, and files rely on that.
    image->info.duration_ms = frame->delay_ms <= 10 ? DEFAULT_DURATION_MS : frame->delay_ms;
    return image;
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
    // The pixels of a still become the canvas directly, which saves a copy of a large picture.
    if (canvas->frame_count == 1 && frame->rect.width == canvas->width &&
        frame->rect.height == canvas->height) {
        canvas->pixels = pixels;
        return canvas_begin_frame(canvas, decoding, frame) != NULL;
    }
    Image *image = canvas_begin_frame(canvas, decoding, frame);
    if (image)
        paint_frame(image, frame, pixels);
    memory_free(pixels);
    return image != NULL;
}
