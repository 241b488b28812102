#include "sprites/formats/png_chunks.h"

#include <libdeflate.h>
#include <stdlib.h>

typedef struct Scan {
    PngOutline *outline;
    Report *report;
    Tally tally;
    uint32_t promised_frames, next_sequence;
    PngFrame default_image; // the IDAT chunks
    PngFrame open_frame;    // from an fcTL until the next one or the end
    bool has_open_frame;
} Scan;

// Ends the scan; the frames closed so far stay.
static bool stop(Scan *scan, const char *cause) {
    scan->outline->break_cause = cause;
    return false;
}

static bool read_header(Scan *scan, Reader *body) {
    // Bit n is set where the colour type allows depth n.
    static const uint32_t depths[] = {0x10116, 0, 0x10100, 0x116, 0x10100, 0, 0x10100};
    PngOutline *outline = scan->outline;
    const uint32_t width = read_u32_be(body), height = read_u32_be(body);
    outline->depth = read_u8(body);
    outline->color_type = read_u8(body);
    const uint16_t methods = read_u16(body);
    outline->interlace = read_u8(body);
    if (body->failed || methods != 0 || outline->interlace > 1 || outline->depth > 16 ||
        outline->color_type >= COUNT_OF(depths) ||
        !(depths[outline->color_type] >> outline->depth & 1))
        return stop(scan, "the IHDR chunk is not valid");
    if (!tally_images(&(Tally){0}, 1, width, height, scan->report))
        return false;
    outline->width = (int32_t)width;
    outline->height = (int32_t)height;
    scan->default_image.overlay.rect = (wisp_rect){0, 0, outline->width, outline->height};
    return true;
}

static bool read_animation_control(Scan *scan, Reader *body) {
    const uint32_t frames = read_u32_be(body), plays = read_u32_be(body);
    if (body->failed || frames == 0 || scan->outline->animated ||
        scan->default_image.piece_count > 0) {
        report_warn(scan->report, "an acTL chunk is misplaced or not valid, and is ignored");
        return true;
    }
    scan->outline->animated = true;
    scan->outline->plays = plays;
    scan->promised_frames = frames;
    return true;
}

static bool read_sequence_number(Scan *scan, Reader *body) {
    return (read_u32_be(body) == scan->next_sequence++ && !body->failed) ||
           stop(scan, "the animation's chunks are out of order");
}

static bool close_frame(Scan *scan) {
    PngOutline *outline = scan->outline;
    if (!scan->has_open_frame)
        return true;
    scan->has_open_frame = false;
    if (scan->open_frame.piece_count == 0)
        return stop(scan, "a frame has no image data");
    return tally_images(&scan->tally, 1, outline->width, outline->height, scan->report) &&
           (ARRAY_PUSH(outline->frames, scan->open_frame) || report_no_memory(scan->report));
}

static bool read_frame_control(Scan *scan, Reader *body) {
    if (!close_frame(scan) || !read_sequence_number(scan, body))
        return false;
    const uint64_t width = read_u32_be(body), height = read_u32_be(body);
    const uint64_t x = read_u32_be(body), y = read_u32_be(body);
    const double numerator = read_u16_be(body), denominator = read_u16_be(body);
    const uint8_t disposal = read_u8(body), blend = read_u8(body);
    if (body->failed || disposal > DISPOSE_RESTORE || blend > 1)
        return stop(scan, "an fcTL chunk is not valid");
    if (width == 0 || height == 0 || x + width > (uint64_t)scan->outline->width ||
        y + height > (uint64_t)scan->outline->height)
        return stop(scan, "a frame is empty or lies outside the canvas");
    scan->open_frame =
        (PngFrame){.overlay = {
                       .rect = {(int32_t)x, (int32_t)y, (int32_t)width, (int32_t)height},
                       .delay_ms = 1000 * numerator / (denominator > 0 ? denominator : 100),
                       .disposal = (Disposal)disposal,
                       .blends = blend == 1,
                   }};
    scan->has_open_frame = true;
    return true;
}

static void count_piece(const Scan *scan, PngFrame *frame) {
    if (frame->piece_count++ == 0)
        frame->first_piece = scan->outline->pieces.count;
}

static bool keep_piece(Scan *scan, Reader *body) {
    return ARRAY_PUSH(scan->outline->pieces, read_rest(body)) || report_no_memory(scan->report);
}

static bool read_image_data(Scan *scan, Reader *body) {
    if (scan->default_image.piece_count != scan->outline->pieces.count)
        return stop(scan, "an IDAT chunk follows the animation's frames");
    count_piece(scan, &scan->default_image);
    if (scan->has_open_frame)
        count_piece(scan, &scan->open_frame);
    return keep_piece(scan, body);
}

static bool read_frame_data(Scan *scan, Reader *body) {
    if (!scan->has_open_frame)
        return stop(scan, "an fdAT chunk has no fcTL before it");
    if (!read_sequence_number(scan, body))
        return false;
    count_piece(scan, &scan->open_frame);
    return keep_piece(scan, body);
}

static bool read_palette(Scan *scan, Reader *body) {
    scan->outline->palette = *body;
    return true;
}

static bool read_transparency(Scan *scan, Reader *body) {
    scan->outline->transparency = *body;
    return true;
}

static bool read_offsets(Scan *scan, Reader *body) {
    scan->outline->offsets = *body;
    return true;
}

static const struct ChunkKind {
    const char *type;
    bool (*read)(Scan *scan, Reader *body);
    bool needs_animation;
} CHUNK_KINDS[] = {
    {"IHDR", read_header, false},       {"PLTE", read_palette, false},
    {"tRNS", read_transparency, false}, {"acTL", read_animation_control, false},
    {"IDAT", read_image_data, false},   {"fcTL", read_frame_control, true},
    {"fdAT", read_frame_data, true},    {"grAb", read_offsets, false},
};

// False at the end of the file, or when the scan must stop.
static bool scan_chunk(Scan *scan, Reader *file) {
    const size_t length = read_u32_be(file);
    const Reader chunk = read_part(file, length + 4); // type and body
    const uint32_t checksum = read_u32_be(file);
    if (file->failed)
        return stop(scan, "the file is cut short");
    if (reader_has(&chunk, 0, "IHDR") != (scan->outline->width == 0))
        return stop(scan, "the IHDR chunk is missing or repeated");

    // Until the image data, an acTL may yet come, even after the first fcTL.
    const bool is_still = !scan->outline->animated && scan->default_image.piece_count > 0;
    for (size_t i = 0; i < COUNT_OF(CHUNK_KINDS); i++) {
        const struct ChunkKind *kind = &CHUNK_KINDS[i];
        if (!reader_has(&chunk, 0, kind->type) || (kind->needs_animation && is_still))
            continue;
        if (libdeflate_crc32(0, chunk.data, chunk.size) != checksum)
            return stop(scan, "a chunk's checksum is wrong");
        Reader body = reader_part(&chunk, 4, length);
        return kind->read(scan, &body);
    }
    return !reader_has(&chunk, 0, "IEND");
}

// The frame that was open at a break may be whole all the same; decoding it will tell.
static bool finish_scan(Scan *scan) {
    PngOutline *outline = scan->outline;
    const char *first_cause = outline->break_cause;
    scan->has_open_frame &= outline->animated;
    if (!close_frame(scan) && scan->report->status != WISP_OK)
        return false;
    if (first_cause)
        outline->break_cause = first_cause;
    if (!outline->break_cause && outline->frames.count < scan->promised_frames)
        outline->break_cause = "the file has fewer frames than it promises";
    if (outline->frames.count == 0 && scan->default_image.piece_count > 0 &&
        !ARRAY_PUSH(outline->frames, scan->default_image))
        return report_no_memory(scan->report);
    if (outline->frames.count > 0 && outline->color_type == 3 && outline->palette.size < 3)
        return report_fail(scan->report, WISP_ERROR_DAMAGED, "the PLTE chunk is missing");
    return true;
}

bool png_scan(Reader file, PngOutline *outline, Report *report) {
    Scan scan = {.outline = outline, .report = report};
    read_bytes(&file, strlen(PNG_SIGNATURE));
    while (scan_chunk(&scan, &file)) {
    }
    return report->status == WISP_OK && finish_scan(&scan);
}

void png_outline_free(PngOutline *outline) {
    free(outline->pieces.items);
    free(outline->frames.items);
}
