// WebP, still and animated. libwebp checks the chunks and decodes each frame. This file finds the
// frames itself, because libwebp's iterator searches from the first frame at every step, which
// takes quadratic time.
#include "common/allocator.h"
#include "sprites/formats/canvas.h"
#include "sprites/formats/decoders.h"

#include <errno.h>

bool recognize_webp(const Reader *file) {
    return reader_has(file, 0, "RIFF") && reader_has(file, 8, "WEBP");
}

#ifdef WISP_NO_WEBP
bool measure_webp(const Reader *file, int32_t *width, int32_t *height) {
    (void)file;
    *width = *height = 0;
    return false;
}

bool decode_webp(Decoding *decoding) {
    return report_fail(decoding->report, WISP_ERROR_FORMAT,
                       "this is a WebP, and this wisp was built without WebP; save it as an APNG");
}
#else
#include <webp/demux.h>

enum { RIFF_HEADER_BYTES = 12, FRAME_CLEARS = 1, FRAME_REPLACES = 2 };

bool measure_webp(const Reader *file, int32_t *width, int32_t *height) {
    return WebPGetInfo(file->data, file->size, width, height);
}

static int32_t read_u24(Reader *reader) {
    const int32_t low = read_u16(reader);
    return low | read_u8(reader) << 16;
}

// Returns the body of the next ANMF chunk, or a failed reader if there is none.
static Reader find_frame(Reader *chunks) {
    while (!chunks->failed) {
        const bool is_frame = reader_has(chunks, chunks->position, "ANMF");
        read_u32(chunks);
        const Reader body = read_part(chunks, read_u32(chunks));
        read_bytes(chunks, body.size % 2);
        if (is_frame)
            return body;
    }
    return *chunks;
}

// Leaves the rectangle's size zero, as decode_pixels takes that from the compressed data.
static FrameControl read_frame_header(Reader *body) {
    FrameControl frame = {.rect.x = 2 * read_u24(body)};
    frame.rect.y = 2 * read_u24(body);
    read_bytes(body, 6);
    frame.delay_ms = read_u24(body);
    const uint8_t flags = read_u8(body);
    frame.disposal = flags & FRAME_CLEARS ? DISPOSE_CLEAR : DISPOSE_KEEP;
    frame.blends = !(flags & FRAME_REPLACES);
    return frame;
}

// Sets the rectangle's size, and returns its pixels for the caller to free. Returns null if the
// data is broken or memory runs out.
static Rgba *decode_pixels(Reader data, const Canvas *canvas, wisp_rect *rect) {
    if (data.failed || !WebPGetInfo(data.data, data.size, &rect->width, &rect->height) ||
        rect->width > canvas->width - rect->x || rect->height > canvas->height - rect->y)
        return NULL;
    const size_t stride = rect->width * sizeof(Rgba), size = stride * rect->height;
    Rgba *pixels = memory_allocate(size);
    if (pixels && WebPDecodeRGBAInto(data.data, data.size, (uint8_t *)pixels, size, (int)stride))
        return pixels;
    memory_free(pixels);
    return NULL;
}

static bool paint_frames(Decoding *decoding, Canvas *canvas, bool is_animated) {
    Reader chunks = decoding->file;
    read_bytes(&chunks, RIFF_HEADER_BYTES);
    for (size_t i = 0; i < canvas->painted_count; i++) {
        Reader body = is_animated ? find_frame(&chunks) : decoding->file;
        FrameControl frame = is_animated ? read_frame_header(&body) : (FrameControl){0};
        Rgba *pixels = decode_pixels(read_rest(&body), canvas, &frame.rect);
        if (!pixels)
            return errno == ENOMEM
                       ? report_no_memory(decoding->report)
                       : decoding_keep_partial(decoding, "an image's compressed data is broken");
        if (!canvas_add_frame(canvas, decoding, &frame, pixels))
            return false;
    }
    return true;
}

bool decode_webp(Decoding *decoding) {
    errno = 0; // libwebp does not always tell a lack of memory from a fault in the file
    WebPDemuxer *demuxer = WebPDemux(&(WebPData){decoding->file.data, decoding->file.size});
    if (!demuxer)
        return errno == ENOMEM ? report_no_memory(decoding->report)
                               : report_fail(decoding->report, WISP_ERROR_DAMAGED,
                                             "the WebP chunks are broken or cut short");
    Canvas canvas = {(int32_t)WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_WIDTH),
                     (int32_t)WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_HEIGHT),
                     .frame_count = WebPDemuxGetI(demuxer, WEBP_FF_FRAME_COUNT)};
    const bool is_animated = WebPDemuxGetI(demuxer, WEBP_FF_FORMAT_FLAGS) & ANIMATION_FLAG;
    if (is_animated)
        decoding->sprite->repeat = WebPDemuxGetI(demuxer, WEBP_FF_LOOP_COUNT);
    WebPDemuxDelete(demuxer);
    ImageTotals totals = {0};
    const bool decoded =
        count_images(&totals, canvas.frame_count, canvas.width, canvas.height, decoding->report) &&
        canvas_start(&canvas, decoding, &totals) && paint_frames(decoding, &canvas, is_animated);
    return canvas_end(&canvas, decoding, decoded);
}
#endif
