// GIF. A first pass walks the blocks, so that limits are checked before any pixel is allocated.
// giflib then decodes each image that the walk found whole.
#include "sprites/formats/canvas.h"

#include <gif_lib.h>
#include <stdlib.h>

enum { BLOCK_EXTENSION = 0x21, BLOCK_IMAGE = 0x2c, BLOCK_TRAILER = 0x3b };

typedef struct GifFrame {
    size_t offset; // of the image descriptor, past its separator
    wisp_rect rect;
    GraphicsControlBlock control;
} GifFrame;

typedef struct GifOutline {
    int32_t width, height;
    uint32_t plays;
    ARRAY(GifFrame) frames;
    const char *break_cause; // null for a whole file
} GifOutline;

static const GraphicsControlBlock NO_CONTROL = {.TransparentColor = NO_TRANSPARENT_COLOR};

static bool recognize_gif(const Reader *file) {
    return reader_has(file, 0, "GIF87a") || reader_has(file, 0, "GIF89a");
}

static void skip_color_table(Reader *file, uint8_t flags) {
    if (flags & 0x80)
        read_bytes(file, (size_t)3 << ((flags & 7) + 1));
}

// Empty at the end of a chain of sub-blocks, and at the end of the file.
static Reader read_sub_block(Reader *file) {
    const uint8_t size = read_u8(file);
    const uint8_t *data = read_bytes(file, size);
    return reader_over(data, data ? size : 0);
}

static void scan_extension(Reader *file, GifOutline *outline, GraphicsControlBlock *control) {
    const uint8_t label = read_u8(file);
    Reader block = read_sub_block(file);
    if (label == GRAPHICS_EXT_FUNC_CODE && block.size >= 4)
        DGifExtensionToGCB(4, block.data, control);
    const bool holds_loops =
        label == APPLICATION_EXT_FUNC_CODE &&
        (reader_has(&block, 0, "NETSCAPE2.0") || reader_has(&block, 0, "ANIMEXTS1.0"));
    while (block.size > 0) {
        block = read_sub_block(file);
        if (holds_loops && block.size >= 3 && read_u8(&block) == 1) {
            const uint32_t repeats = read_u16(&block);
            outline->plays = repeats ? repeats + 1 : 0;
        }
    }
}

static GifFrame scan_image(Reader *file, GraphicsControlBlock control) {
    GifFrame frame = {.offset = file->position, .control = control};
    frame.rect.x = read_u16(file);
    frame.rect.y = read_u16(file);
    frame.rect.width = read_u16(file);
    frame.rect.height = read_u16(file);
    skip_color_table(file, read_u8(file));
    read_u8(file); // the LZW code size
    while (read_sub_block(file).size > 0) {
    }
    return frame;
}

static bool add_frame(GifOutline *outline, const GifFrame *frame, Tally *tally, Report *report) {
    if (outline->frames.count == 0) {
        outline->width = MAX(outline->width, frame->rect.x + frame->rect.width);
        outline->height = MAX(outline->height, frame->rect.y + frame->rect.height);
    }
    if (outline->width == 0 || outline->height == 0)
        return report_fail(report, WISP_ERROR_DAMAGED, "the canvas is empty");
    // The part of a frame that overhangs is decoded too, so it counts.
    return tally_images(tally, 1, MAX(outline->width, frame->rect.width),
                        MAX(outline->height, frame->rect.height), report) &&
           (ARRAY_PUSH(outline->frames, *frame) || report_no_memory(report));
}

static bool scan_gif(Reader file, GifOutline *outline, Report *report) {
    read_bytes(&file, 6);
    outline->width = read_u16(&file);
    outline->height = read_u16(&file);
    const uint8_t flags = read_u8(&file);
    read_bytes(&file, 2); // background and aspect
    skip_color_table(&file, flags);

    Tally tally = {0};
    GraphicsControlBlock control = NO_CONTROL;
    bool awaits_image = false;
    while (!file.failed && reader_left(&file) > 0) {
        const uint8_t kind = read_u8(&file);
        if (kind == BLOCK_TRAILER)
            return true;
        if (kind == BLOCK_EXTENSION) {
            awaits_image |= reader_has(&file, file.position, "\xf9");
            scan_extension(&file, outline, &control);
        } else if (kind == BLOCK_IMAGE) {
            const GifFrame frame = scan_image(&file, control);
            if (!file.failed && !add_frame(outline, &frame, &tally, report))
                return false;
            control = NO_CONTROL;
            awaits_image = false;
        } else if (kind != 0) { // some encoders pad between blocks
            outline->break_cause = "a block is of no known kind";
            return true;
        }
    }
    if (file.failed || awaits_image)
        outline->break_cause = "the file is cut short";
    return true;
}

static int feed_giflib(GifFileType *gif, GifByteType *out, int wanted) {
    const uint8_t *bytes = read_bytes(gif->UserData, (size_t)wanted);
    if (!bytes)
        return 0;
    memcpy(out, bytes, (size_t)wanted);
    return wanted;
}

static void fill_colors(Rgba colors[256], const GifFileType *gif, int transparent) {
    const ColorMapObject *map = gif->Image.ColorMap ? gif->Image.ColorMap : gif->SColorMap;
    for (int i = 0; i < 256; i++) {
        const GifColorType color = map && i < map->ColorCount ? map->Colors[i] : (GifColorType){0};
        colors[i] = (Rgba){color.Red, color.Green, color.Blue, i == transparent ? 0 : 255};
    }
}

// False with gif->Error set, once the rows before the fault are painted.
static bool paint_frame(GifFileType *gif, const GifFrame *frame, Image *image) {
    static const struct {
        int32_t first, stride;
    } passes[] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}, /* not interlaced: */ {0, 1}};

    ((Reader *)gif->UserData)->position = frame->offset;
    if (DGifGetImageDesc(gif) == GIF_ERROR)
        return false;
    Rgba colors[256];
    fill_colors(colors, gif, frame->control.TransparentColor);

    const wisp_rect rect = frame->rect;
    const int32_t visible = MIN(rect.width, image->info.width - rect.x);
    GifPixelType line[MAX_SIDE];
    for (int pass = gif->Image.Interlace ? 0 : 4; pass < (gif->Image.Interlace ? 4 : 5); pass++) {
        for (int32_t y = passes[pass].first; y < rect.height; y += passes[pass].stride) {
            if (DGifGetLine(gif, line, rect.width) == GIF_ERROR)
                return false;
            if (rect.y + y >= image->info.height || visible <= 0)
                continue;
            Rgba *row = image->pixels + (size_t)(rect.y + y) * image->info.width + rect.x;
            for (int32_t x = 0; x < visible; x++)
                if (colors[line[x]].a)
                    row[x] = colors[line[x]];
        }
    }
    return true;
}

static Disposal disposal_of(const GifFrame *frame) {
    const int mode = frame->control.DisposalMode;
    if (mode == DISPOSE_PREVIOUS || mode == 4) // browsers take 4 for 3, an old encoders' slip
        return DISPOSE_RESTORE;
    return mode == DISPOSE_BACKGROUND ? DISPOSE_CLEAR : DISPOSE_KEEP;
}

static bool paint_frames(Decoding *decoding, GifFileType *gif, const GifOutline *outline,
                         Canvas *canvas) {
    for (size_t i = 0; i < outline->frames.count; i++) {
        const GifFrame *frame = &outline->frames.items[i];
        Image *image = canvas_begin_frame(canvas, decoding, frame->control.DelayTime * 10.0);
        if (!image)
            return false;
        if (frame->rect.width > 0 && frame->rect.height > 0 && !paint_frame(gif, frame, image)) {
            if (gif->Error == D_GIF_ERR_NOT_ENOUGH_MEM)
                return report_no_memory(decoding->report);
            if (gif->Error != D_GIF_ERR_EOF_TOO_SOON) {
                canvas_cancel_frame(decoding);
                return decoding_break_off(decoding, "an image's compressed data is broken");
            }
            report_warn(decoding->report, "image %zu has too few pixels", i);
        }
        canvas_end_frame(canvas, image, frame->rect, disposal_of(frame));
    }
    return true;
}

static bool decode_frames(Decoding *decoding, const GifOutline *outline) {
    int error = 0;
    GifFileType *gif = DGifOpen(&decoding->file, feed_giflib, &error);
    if (!gif)
        return report_no_memory(decoding->report); // the scan has seen the whole header
    Canvas canvas;
    const bool painted =
        canvas_create(&canvas, outline->width, outline->height, decoding->report) &&
        paint_frames(decoding, gif, outline, &canvas);
    canvas_destroy(&canvas);
    DGifCloseFile(gif, &error);
    return painted;
}

static bool decode_gif(Decoding *decoding) {
    GifOutline outline = {.plays = 1};
    bool decoded = scan_gif(decoding->file, &outline, decoding->report) &&
                   (outline.frames.count == 0 || decode_frames(decoding, &outline));
    if (decoded && outline.break_cause && !decoding->sprite->info.damaged)
        decoded = decoding_break_off(decoding, outline.break_cause);
    decoding->sprite->info.blend = WISP_BLEND_ALPHA_TEST;
    decoding->sprite->repeat = outline.plays;
    free(outline.frames.items);
    return decoded;
}

const Format FORMAT_GIF = {
    .name = "gif", .recognize = recognize_gif, .decode = decode_gif, .can_be_sheet = true};
