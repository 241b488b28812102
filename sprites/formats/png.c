// PNG and APNG: composes the frames that png_chunks.c found.
#include "sprites/formats/decoders.h"
#include "sprites/formats/png_chunks.h"

bool recognize_png(const Reader *file) {
    return reader_has(file, 0, PNG_SIGNATURE);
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
        if (!canvas_add_frame(&canvas, decoding, &frame->overlay, pixels))
            return false;
    }
    return true;
}

bool decode_png(Decoding *decoding) {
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
