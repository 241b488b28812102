// PNG and APNG: composes the frames that png_chunks.c found.
#include "sprites/formats/png_chunks.h"

#include <stdlib.h>

static bool recognize_png(const Reader *file) {
    return reader_has(file, 0, PNG_SIGNATURE);
}

// Both in straight alpha.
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

static void paint_frame(Image *image, const PngFrame *frame, const Rgba *pixels) {
    const wisp_rect rect = frame->rect;
    for (int32_t y = 0; y < rect.height; y++, pixels += rect.width) {
        Rgba *row = image->pixels + (size_t)(rect.y + y) * image->info.width + rect.x;
        if (!frame->blends)
            memcpy(row, pixels, rect.width * sizeof(Rgba));
        else
            for (int32_t x = 0; x < rect.width; x++)
                row[x] = blend_over(pixels[x], row[x]);
    }
}

// Takes the pixels. A still's are its image, which spares a large one a copy.
static Image *add_frame(Decoding *decoding, const Canvas *canvas, const PngFrame *frame,
                        Rgba *pixels) {
    if (canvas->frame_count == 1 && frame->rect.width == canvas->width &&
        frame->rect.height == canvas->height)
        return sprite_take_image(decoding->sprite, canvas->width, canvas->height, pixels,
                                 decoding->report);
    Image *image = canvas_begin_frame(canvas, decoding);
    if (image)
        paint_frame(image, frame, pixels);
    free(pixels);
    return image;
}

static bool paint_frames(Decoding *decoding, PngOutline *outline) {
    Canvas canvas = {outline->width, outline->height, .frame_count = outline->frames.count};
    for (size_t i = 0; i < outline->frames.count; i++) {
        const PngFrame *frame = &outline->frames.items[i];
        wisp_status status;
        Rgba *pixels = png_decode_frame(outline, frame, &status);
        if (status == WISP_ERROR_MEMORY)
            return report_no_memory(decoding->report);
        if (!pixels) {
            if (!outline->break_cause || i + 1 < outline->frames.count)
                outline->break_cause = "an image's compressed data is broken";
            return true;
        }
        Image *image = add_frame(decoding, &canvas, frame, pixels);
        if (!image)
            return false;
        image->info.duration_ms = browser_delay(frame->delay_ms);
        canvas_end_frame(&canvas, image, frame->rect, frame->disposal);
    }
    return true;
}

static bool decode_png(Decoding *decoding) {
    PngOutline outline = {0};
    bool decoded =
        png_scan(decoding->file, &outline, decoding->report) && paint_frames(decoding, &outline);
    if (decoded && outline.break_cause)
        decoded = decoding_break_off(decoding, outline.break_cause);
    if (outline.animated)
        decoding->sprite->info.format = "apng";
    decoding->sprite->repeat = outline.plays;
    png_outline_free(&outline);
    return decoded;
}

const Format FORMAT_PNG = {
    .name = "png", .recognize = recognize_png, .decode = decode_png, .can_be_sheet = true};
