// GIF. A first pass scans the blocks and lists the images that are complete, so that the limits are
// checked before any pixel is allocated. giflib then decompresses each image (gif_image.c), which
// is painted over what the earlier ones left on the canvas.
#include "common/allocator.h"
#include "common/compiler.h"
#include "sprites/formats/canvas.h"
#include "sprites/formats/decoders.h"
#include "sprites/formats/gif_image.h"

enum { BLOCK_EXTENSION = 0x21, BLOCK_IMAGE = 0x2c, BLOCK_TRAILER = 0x3b };
enum { LABEL_CONTROL = 0xf9, LABEL_APPLICATION = 0xff };

// The graphic control extension that precedes an image. An image without one gets a zeroed struct.
typedef struct GifControl {
    Disposal disposal;
    uint32_t delay_ms;
    bool has_clear_index;
    uint8_t clear_index;
} GifControl;

typedef struct GifFrame {
    wisp_rect rect;
    GifControl control;
    bool is_interlaced;
    Reader colors; // the image's local colour table, or else the global one
    Reader data;   // the rest of the file, starting at the image's LZW code size
} GifFrame;

typedef struct GifContents {
    int32_t width, height;
    uint32_t plays; // 0 is endless
    Reader colors;
    ARRAY(GifFrame) frames;
    ImageTotals totals;
    bool has_trailer;
    const char *break_cause; // why the scan stopped early; null for an undamaged file
} GifContents;

bool recognize_gif(const Reader *file) {
    return reader_has(file, 0, "GIF87a") || reader_has(file, 0, "GIF89a");
}

// Returns an empty reader if the flags say that there is no table.
static Reader read_color_table(Reader *file, uint8_t flags) {
    return read_part(file, flags & 0x80 ? (size_t)3 << ((flags & 7) + 1) : 0);
}

// Returns an empty reader at the end of a chain of sub-blocks, and at the end of the file.
static Reader read_sub_block(Reader *file) {
    return read_part(file, read_u8(file));
}

static GifControl read_control(Reader block) {
    // Some old encoders write method 4 where they mean 3, and browsers accept that.
    static const Disposal disposals[8] = {
        [2] = DISPOSE_CLEAR, [3] = DISPOSE_RESTORE, [4] = DISPOSE_RESTORE};
    const uint8_t flags = read_u8(&block);
    const uint32_t hundredths = read_u16(&block);
    return (GifControl){disposals[flags >> 2 & 7], 10 * hundredths, flags & 1, read_u8(&block)};
}

static void scan_extension(Reader *file, GifContents *contents, GifControl *control) {
    const uint8_t label = read_u8(file);
    Reader block = read_sub_block(file);
    if (label == LABEL_CONTROL && block.size >= 4)
        *control = read_control(block);
    const bool holds_loops = label == LABEL_APPLICATION && (reader_has(&block, 0, "NETSCAPE2.0") ||
                                                            reader_has(&block, 0, "ANIMEXTS1.0"));
    while (block.size > 0) {
        block = read_sub_block(file);
        if (holds_loops && block.size >= 3 && read_u8(&block) == 1) {
            const uint32_t repeats = read_u16(&block);
            contents->plays = repeats ? repeats + 1 : 0;
        }
    }
}

static GifFrame scan_image(Reader *file, const GifContents *contents, GifControl control) {
    GifFrame frame = {.control = control};
    frame.rect.x = read_u16(file);
    frame.rect.y = read_u16(file);
    frame.rect.width = read_u16(file);
    frame.rect.height = read_u16(file);
    const uint8_t flags = read_u8(file);
    const Reader own_colors = read_color_table(file, flags);
    frame.is_interlaced = flags & 0x40;
    frame.colors = own_colors.size > 0 ? own_colors : contents->colors;
    frame.data = *file;
    read_u8(file); // the LZW code size
    while (read_sub_block(file).size > 0) {
    }
    return frame;
}

static bool add_frame(GifContents *contents, const GifFrame *frame, Report *report) {
    if (contents->frames.count == 0) {
        contents->width = MAX(contents->width, frame->rect.x + frame->rect.width);
        contents->height = MAX(contents->height, frame->rect.y + frame->rect.height);
    }
    if (contents->width == 0 || contents->height == 0)
        return report_fail(report, WISP_ERROR_DAMAGED, "the canvas is empty");
    // The part of a frame outside the canvas is decompressed too, so it counts toward the limits.
    return count_images(&contents->totals, 1, MAX(contents->width, frame->rect.width),
                        MAX(contents->height, frame->rect.height), report) &&
           (ARRAY_PUSH(contents->frames, *frame) || report_no_memory(report));
}

static bool scan_gif(Reader file, GifContents *contents, Report *report) {
    read_bytes(&file, 6);
    contents->width = read_u16(&file);
    contents->height = read_u16(&file);
    const uint8_t flags = read_u8(&file);
    read_bytes(&file, 2); // the background colour and the pixel ratio, which browsers ignore
    contents->colors = read_color_table(&file, flags);

    GifControl control = {0};
    bool awaits_image = false;
    while (!file.failed && reader_left(&file) > 0) {
        const uint8_t kind = read_u8(&file);
        contents->has_trailer = kind == BLOCK_TRAILER;
        if (contents->has_trailer)
            return true;
        if (kind == BLOCK_EXTENSION) {
            awaits_image |= reader_has(&file, file.position, "\xf9");
            scan_extension(&file, contents, &control);
        } else if (kind == BLOCK_IMAGE) {
            const GifFrame frame = scan_image(&file, contents, control);
            if (!file.failed && !add_frame(contents, &frame, report))
                return false;
            control = (GifControl){0};
            awaits_image = false;
        } else if (kind != 0) { // some encoders put zeros between blocks
            contents->break_cause = "a block is of no known kind";
            return true;
        }
    }
    if (file.failed || awaits_image)
        contents->break_cause = "the file is cut short";
    return true;
}

// A transparent pixel keeps the one under it. This uses a mask in place of a branch, because
// transparent and opaque pixels alternate unpredictably in a dithered animation.
static void paint_four_pixels(Rgba *row, const uint8_t *indexes, const uint32_t colors[256]) {
#if HAS_GNU_EXTENSIONS
    typedef uint32_t FourPixels __attribute__((vector_size(4 * sizeof(Rgba))));
    FourPixels under,
        over = {colors[indexes[0]], colors[indexes[1]], colors[indexes[2]], colors[indexes[3]]};
    memcpy(&under, row, sizeof under);
    over |= under & (FourPixels)(over == 0);
    memcpy(row, &over, sizeof over);
#else
    uint32_t pixels[4];
    memcpy(pixels, row, sizeof pixels);
    for (int i = 0; i < 4; i++)
        pixels[i] = colors[indexes[i]] | (pixels[i] & (0U - (colors[indexes[i]] == 0)));
    memcpy(row, pixels, sizeof pixels);
#endif
}

// Each colour is an Rgba's bytes, and 0 is transparent. Most of a typical frame is transparent, so
// whole spans of such pixels are skipped.
static void paint_row(Rgba *row, const uint8_t *indexes, int32_t count,
                      const uint32_t colors[256]) {
    enum { SPAN = 16 };
    int32_t x = 0;
    for (; x + SPAN < count; x += SPAN)
        if (colors[indexes[x]] != 0 || memcmp(indexes + x, indexes + x + 1, SPAN) != 0)
            for (int32_t i = 0; i < SPAN; i += 4)
                paint_four_pixels(row + x + i, indexes + x + i, colors);
    for (; x < count; x++)
        if (colors[indexes[x]] != 0)
            memcpy(&row[x], &colors[indexes[x]], sizeof *row);
}

// Paints as many pixels as `rows` holds, clipped to the canvas.
static void paint_frame(Image *image, const GifFrame *frame, Reader rows, PaletteSwap *swap) {
    static const struct {
        int32_t first, stride;
    } passes[] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}, /* not interlaced: */ {0, 1}};

    Rgba palette[256];
    uint32_t colors[256];
    palette_expand(frame->colors, palette);
    swap_colors(swap, palette);
    memcpy(colors, palette, sizeof colors);
    if (frame->control.has_clear_index)
        colors[frame->control.clear_index] = 0;
    const wisp_rect rect = frame->rect;
    const int32_t visible = MIN(rect.width, image->info.width - rect.x);
    for (int pass = frame->is_interlaced ? 0 : 4; pass < (frame->is_interlaced ? 4 : 5); pass++) {
        for (int32_t y = passes[pass].first; y < rect.height; y += passes[pass].stride) {
            const Reader row = read_part(&rows, MIN((size_t)rect.width, reader_left(&rows)));
            if (row.size > 0 && rect.y + y < image->info.height && visible > 0)
                paint_row(image->pixels + (size_t)(rect.y + y) * image->info.width + rect.x,
                          row.data, MIN(visible, (int32_t)row.size), colors);
        }
    }
}

static bool paint_frames(Decoding *decoding, const GifContents *contents, Canvas *canvas,
                         GifBuffers *buffers) {
    for (size_t i = 0; i < canvas->painted_count; i++) {
        const GifFrame *frame = &contents->frames.items[i];
        const GifImageStatus status =
            gif_decompress_image(buffers, frame->data, frame->rect.width, frame->rect.height);
        if (status == GIF_IMAGE_NO_MEMORY)
            return report_no_memory(decoding->report);
        if (status == GIF_IMAGE_BROKEN)
            return decoding_keep_partial(decoding, "an image's compressed data is broken");
        if (status != GIF_IMAGE_WHOLE)
            report_warn(decoding->report, "image %zu has too few pixels", i);
        Image *image = canvas_begin_frame(canvas, decoding,
                                          &(FrameControl){frame->rect, frame->control.delay_ms,
                                                          .disposal = frame->control.disposal});
        if (!image)
            return false;
        paint_frame(image, frame, reader_over(buffers->indexes.items, buffers->indexes.count),
                    decoding->palette_swap);
    }
    return true;
}

bool decode_gif(Decoding *decoding) {
    GifContents contents = {.plays = 1};
    GifBuffers buffers = {0};
    bool decoded = scan_gif(decoding->file, &contents, decoding->report);
    Canvas canvas = {contents.width, contents.height, .frame_count = contents.frames.count};
    decoded = decoded && canvas_start(&canvas, decoding, &contents.totals) &&
              paint_frames(decoding, &contents, &canvas, &buffers);
    decoded = canvas_end(&canvas, decoding, decoded);
    gif_buffers_free(&buffers);
    if (decoded && contents.break_cause && !decoding->sprite->info.damaged)
        decoded = decoding_keep_partial(decoding, contents.break_cause);
    decoding->sprite->info.blend = WISP_BLEND_ALPHA_TEST;
    decoding->sprite->lacks_trailer = !contents.has_trailer;
    decoding->sprite->repeat = contents.plays;
    memory_free(contents.frames.items);
    return decoded;
}
