// PNG and APNG. png_chunks.c lists the frames, png_frame.c decodes each, and this file composes
// them on a canvas.
#include "sprites/formats/png.h"

#include "sprites/formats/decoders.h"
#include "sprites/formats/png_frame.h"

bool recognize_png(const Reader *file) {
    return reader_has(file, 0, PNG_SIGNATURE);
}

// Returns whether the file gives an origin.
static bool apply_origin(const PngContents *contents, Image *image) {
    Reader origin = contents->origin;
    if (origin.size < 8)
        return false;
    image->info.origin[0] = (int32_t)read_u32_be(&origin);
    image->info.origin[1] = (int32_t)read_u32_be(&origin);
    return true;
}

static bool paint_frames(Decoding *decoding, PngContents *contents, Canvas *canvas) {
    for (size_t i = 0; i < canvas->painted_count; i++) {
        const PngFrame *frame = &contents->frames.items[i];
        wisp_status status;
        Rgba *pixels = png_decode_frame(contents, frame, &status);
        if (status == WISP_ERROR_MEMORY)
            return report_no_memory(decoding->report);
        if (!pixels) {
            // If the scan broke off, that is why its last frame is broken, and so that cause stays.
            if (!contents->break_cause || i + 1 < contents->frames.count)
                contents->break_cause = "an image's compressed data is broken";
            return true;
        }
        if (!canvas_add_frame(canvas, decoding, &frame->control, pixels))
            return false;
    }
    return true;
}

bool decode_png(Decoding *decoding) {
    PngContents contents = {.palette_swap = decoding->palette_swap};
    bool decoded = png_scan(decoding->file, &contents, decoding->report);
    Canvas canvas = {contents.width, contents.height, .frame_count = contents.frames.count};
    decoded = decoded && canvas_start(&canvas, decoding, &contents.totals) &&
              paint_frames(decoding, &contents, &canvas);
    decoded = canvas_end(&canvas, decoding, decoded);
    if (decoded && contents.break_cause)
        decoded = decoding_keep_partial(decoding, contents.break_cause);
    for (size_t i = 0; i < decoding->sprite->images.count; i++)
        apply_origin(&contents, &decoding->sprite->images.items[i]);
    if (contents.is_animated)
        decoding->sprite->info.format = "apng";
    decoding->sprite->lacks_trailer = !contents.has_trailer;
    decoding->sprite->repeat = contents.plays;
    png_contents_free(&contents);
    return decoded;
}

static Image *add_first_frame(Decoding *decoding, const PngContents *contents) {
    const PngFrame *frame = contents->frames.items;
    wisp_status status = WISP_ERROR_DAMAGED;
    Rgba *pixels = contents->frames.count > 0 ? png_decode_frame(contents, frame, &status) : NULL;
    if (pixels)
        return sprite_take_image(decoding->sprite, frame->control.rect.width,
                                 frame->control.rect.height, pixels, decoding->report);
    if (status == WISP_ERROR_MEMORY)
        report_no_memory(decoding->report);
    else
        report_fail(decoding->report, status, "its PNG is broken");
    return NULL;
}

Image *png_add_first_image(Decoding *decoding, Reader file, bool *has_origin) {
    PngContents contents = {.palette_swap = decoding->palette_swap};
    Image *image =
        png_scan(file, &contents, decoding->report) ? add_first_frame(decoding, &contents) : NULL;
    *has_origin = image && apply_origin(&contents, image);
    png_contents_free(&contents);
    return image;
}

Reader png_find_palette(Reader file, Report *report) {
    PngContents contents = {0};
    const Reader palette = png_scan(file, &contents, report) ? contents.palette : (Reader){0};
    png_contents_free(&contents);
    return palette;
}
