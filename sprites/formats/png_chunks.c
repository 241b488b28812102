#include "sprites/formats/png_chunks.h"

#include "common/allocator.h"

#include <libdeflate.h>

typedef struct PngScan {
    PngContents *contents;
    Report *report;
    uint32_t promised_frames; // as the acTL chunk gives it
    uint32_t next_sequence;   // the number that the next fcTL or fdAT chunk must carry
    PngFrame default_image;   // the image in the IDAT chunks
    PngFrame open_frame;      // the frame of the latest fcTL chunk, whose data may still follow
    bool has_open_frame;
    bool has_all_frames; // as many as were promised, so that any further ones are skipped
} PngScan;

// Ends the scan at damage. The frames that are complete are kept.
static bool break_off(PngScan *scan, const char *cause) {
    scan->contents->break_cause = cause;
    return false;
}

// Warns, and lets the scan go on.
static bool ignore_chunk(PngScan *scan, const char *type, const char *fault) {
    report_warn(scan->report, "its %s chunk %s, and is ignored", type, fault);
    return true;
}

static bool has_image_data(const PngScan *scan) {
    return scan->default_image.data_chunk_count > 0;
}

static bool read_header(PngScan *scan, Reader *body) {
    // Bit n is set where the colour type allows depth n.
    static const uint32_t depths[] = {0x10116, 0, 0x10100, 0x116, 0x10100, 0, 0x10100};
    PngContents *contents = scan->contents;
    const uint32_t width = read_u32_be(body), height = read_u32_be(body);
    contents->depth = read_u8(body);
    contents->color_type = read_u8(body);
    const uint16_t methods = read_u16(body);
    contents->interlace = read_u8(body);
    if (body->failed || methods != 0 || contents->interlace > 1 || contents->depth > 16 ||
        contents->color_type >= COUNT_OF(depths) ||
        !(depths[contents->color_type] >> contents->depth & 1))
        return break_off(scan, "the IHDR chunk is not valid");
    if (!count_images(&(ImageTotals){0}, 1, width, height, scan->report))
        return false;
    contents->width = (int32_t)width;
    contents->height = (int32_t)height;
    scan->default_image.control.rect = (wisp_rect){0, 0, contents->width, contents->height};
    return true;
}

static bool read_animation_control(PngScan *scan, Reader *body) {
    const uint32_t frames = read_u32_be(body), plays = read_u32_be(body);
    if (body->failed || frames == 0 || frames > INT32_MAX || scan->contents->is_animated ||
        has_image_data(scan)) {
        report_warn(scan->report, "an acTL chunk is misplaced or not valid, and is ignored");
        return true;
    }
    scan->contents->is_animated = true;
    scan->contents->plays = plays;
    scan->promised_frames = frames;
    return true;
}

static bool read_sequence_number(PngScan *scan, Reader *body) {
    return (read_u32_be(body) == scan->next_sequence++ && !body->failed) ||
           break_off(scan, "the animation's chunks are out of order");
}

static bool close_frame(PngScan *scan) {
    PngContents *contents = scan->contents;
    if (!scan->has_open_frame)
        return true;
    scan->has_open_frame = false;
    if (scan->open_frame.data_chunk_count == 0)
        return break_off(scan, "a frame has no image data");
    return count_images(&contents->totals, 1, contents->width, contents->height, scan->report) &&
           (ARRAY_PUSH(contents->frames, scan->open_frame) || report_no_memory(scan->report));
}

static bool read_frame_control(PngScan *scan, Reader *body) {
    if (!close_frame(scan))
        return false;
    if (scan->contents->is_animated && scan->contents->frames.count == scan->promised_frames) {
        scan->has_all_frames = true;
        report_warn(scan->report,
                    "it has more frames than the %u that it promises; the rest are "
                    "left out",
                    scan->promised_frames);
        return true;
    }
    if (!read_sequence_number(scan, body))
        return false;
    const uint64_t width = read_u32_be(body), height = read_u32_be(body);
    const uint64_t x = read_u32_be(body), y = read_u32_be(body);
    const double numerator = read_u16_be(body), denominator = read_u16_be(body);
    const uint8_t disposal = read_u8(body), blend = read_u8(body);
    if (body->failed || disposal > DISPOSE_RESTORE || blend > 1)
        return break_off(scan, "an fcTL chunk is not valid");
    if (width == 0 || height == 0 || x + width > (uint64_t)scan->contents->width ||
        y + height > (uint64_t)scan->contents->height)
        return break_off(scan, "a frame is empty or lies outside the canvas");
    scan->open_frame =
        (PngFrame){.control = {
                       .rect = {(int32_t)x, (int32_t)y, (int32_t)width, (int32_t)height},
                       .delay_ms = 1000 * numerator / (denominator > 0 ? denominator : 100),
                       .disposal = (Disposal)disposal,
                       .blends = blend == 1,
                   }};
    scan->has_open_frame = true;
    return true;
}

static void count_data_chunk(const PngScan *scan, PngFrame *frame) {
    if (frame->data_chunk_count++ == 0)
        frame->first_data_chunk = scan->contents->data_chunks.count;
}

static bool keep_data_chunk(PngScan *scan, Reader *body) {
    return ARRAY_PUSH(scan->contents->data_chunks, read_rest(body)) ||
           report_no_memory(scan->report);
}

static bool read_image_data(PngScan *scan, Reader *body) {
    if (scan->default_image.data_chunk_count != scan->contents->data_chunks.count)
        return break_off(scan, "an IDAT chunk follows the animation's frames");
    count_data_chunk(scan, &scan->default_image);
    if (scan->has_open_frame)
        count_data_chunk(scan, &scan->open_frame);
    return keep_data_chunk(scan, body);
}

static bool read_frame_data(PngScan *scan, Reader *body) {
    if (!scan->has_open_frame)
        return break_off(scan, "an fdAT chunk has no fcTL before it");
    if (!read_sequence_number(scan, body))
        return false;
    count_data_chunk(scan, &scan->open_frame);
    return keep_data_chunk(scan, body);
}

static bool read_palette(PngScan *scan, Reader *body) {
    if (has_image_data(scan) && scan->contents->palette.data)
        return ignore_chunk(scan, "PLTE", "is repeated");
    scan->contents->palette = *body;
    return true;
}

static bool read_transparency(PngScan *scan, Reader *body) {
    PngContents *contents = scan->contents;
    const bool precedes_palette =
        contents->color_type == PNG_TYPE_INDEXED && !contents->palette.data;
    if (has_image_data(scan) || precedes_palette || contents->transparency.data)
        return ignore_chunk(scan, "tRNS", "is misplaced or repeated");
    contents->transparency = *body;
    return true;
}

static bool read_origin(PngScan *scan, Reader *body) {
    scan->contents->origin = *body;
    return true;
}

// A picture can be shown without an optional chunk, so a damaged one is only ignored.
typedef enum PngChunkRole { CHUNK_REQUIRED, CHUNK_FOR_FRAMES, CHUNK_OPTIONAL } PngChunkRole;

static const struct PngChunkKind {
    const char *type;
    bool (*read)(PngScan *scan, Reader *body);
    PngChunkRole role;
} CHUNK_KINDS[] = {
    {"IHDR", read_header, CHUNK_REQUIRED},
    {"PLTE", read_palette, CHUNK_REQUIRED},
    {"IDAT", read_image_data, CHUNK_REQUIRED},
    {"fcTL", read_frame_control, CHUNK_FOR_FRAMES},
    {"fdAT", read_frame_data, CHUNK_FOR_FRAMES},
    {"tRNS", read_transparency, CHUNK_OPTIONAL},
    {"acTL", read_animation_control, CHUNK_OPTIONAL},
    {"grAb", read_origin, CHUNK_OPTIONAL},
};

// Returns false after the last chunk, and when damage or a failure ends the scan.
static bool scan_chunk(PngScan *scan, Reader *file) {
    const size_t length = read_u32_be(file);
    const Reader chunk = read_part(file, length + 4); // type and body
    const uint32_t checksum = read_u32_be(file);
    if (file->failed)
        return break_off(scan, "the file is cut short");
    if (reader_has(&chunk, 0, "IHDR") != (scan->contents->width == 0))
        return break_off(scan, "the IHDR chunk is missing or repeated");

    // The acTL chunk may follow the first fcTL, so only image data shows that a file is a still.
    const bool is_still = !scan->contents->is_animated && has_image_data(scan);
    const bool skips_frames = is_still || scan->has_all_frames;
    for (size_t i = 0; i < COUNT_OF(CHUNK_KINDS); i++) {
        const struct PngChunkKind *kind = &CHUNK_KINDS[i];
        if (!reader_has(&chunk, 0, kind->type) || (kind->role == CHUNK_FOR_FRAMES && skips_frames))
            continue;
        if (libdeflate_crc32(0, chunk.data, chunk.size) != checksum)
            return kind->role == CHUNK_OPTIONAL
                       ? ignore_chunk(scan, kind->type, "has a wrong checksum")
                       : break_off(scan, "a chunk's checksum is wrong");
        Reader body = reader_part(&chunk, 4, length);
        return kind->read(scan, &body);
    }
    scan->contents->has_trailer = reader_has(&chunk, 0, "IEND");
    return !scan->contents->has_trailer;
}

// The frame that was open when the scan stopped is listed too, as its data may well be complete.
static bool finish_scan(PngScan *scan) {
    PngContents *contents = scan->contents;
    const char *first_cause = contents->break_cause;
    scan->has_open_frame &= contents->is_animated;
    if (!close_frame(scan) && scan->report->status != WISP_OK)
        return false;
    if (first_cause)
        contents->break_cause = first_cause;
    if (!contents->break_cause && contents->frames.count < scan->promised_frames)
        contents->break_cause = "the file has fewer frames than it promises";
    if (contents->frames.count == 0 && has_image_data(scan) &&
        !ARRAY_PUSH(contents->frames, scan->default_image))
        return report_no_memory(scan->report);
    if (contents->frames.count > 0 && contents->color_type == PNG_TYPE_INDEXED &&
        contents->palette.size < 3)
        return report_fail(scan->report, WISP_ERROR_DAMAGED, "the PLTE chunk is missing");
    return true;
}

bool png_scan(Reader file, PngContents *contents, Report *report) {
    PngScan scan = {.contents = contents, .report = report};
    read_bytes(&file, strlen(PNG_SIGNATURE));
    while (scan_chunk(&scan, &file)) {
    }
    return report->status == WISP_OK && finish_scan(&scan);
}

void png_contents_free(PngContents *contents) {
    memory_free(contents->data_chunks.items);
    memory_free(contents->frames.items);
}
