// PCX, in which Quake II keeps its pictures. Each row is stored as one or more planes, one after
// another. Planes of 8 bits are a palette index, or red, green, blue and perhaps alpha. Planes of
// fewer bits together make up an index into the 16 colours of the header.
#include "common/allocator.h"
#include "sprites/formats/decoders.h"

enum { HEADER_BYTES = 128, SIGNATURE = 10, PALETTE_MARKER = 12, PALETTE_BYTES = 768 };
enum { RUN_FLAG = 0xc0, MAX_RUN = 63 };

// Entry 255 in the palettes of Quake and Quake II, where that index is transparent.
static const Rgba QUAKE_TRANSPARENT_COLOR = {159, 91, 83, 255};

typedef struct PcxHeader {
    bool has_runs;
    uint32_t bits, planes; // `bits` is for one pixel in one plane
    int32_t width, height;
    size_t plane_bytes; // the size of one plane of one row, with its padding
    Reader colors;      // 16 RGB triples
} PcxHeader;

bool recognize_pcx(const Reader *file) {
    Reader header = *file;
    const uint8_t signature = read_u8(&header), version = read_u8(&header);
    const uint8_t encoding = read_u8(&header), bits = read_u8(&header);
    return signature == SIGNATURE && version <= 5 && version != 1 && encoding <= 1 &&
           (bits == 1 || bits == 2 || bits == 4 || bits == 8);
}

static bool fail_as_cut_short(Report *report) {
    return report_fail(report, WISP_ERROR_DAMAGED, "the file is cut short");
}

static bool read_header(PcxHeader *header, Reader fields, Report *report) {
    read_u16(&fields); // the signature and the version
    header->has_runs = read_u8(&fields) != 0;
    header->bits = read_u8(&fields);
    const int32_t left = read_u16(&fields), top = read_u16(&fields);
    header->width = read_u16(&fields) - left + 1;
    header->height = read_u16(&fields) - top + 1;
    read_u32(&fields); // dots per inch
    header->colors = read_part(&fields, 48);
    read_u8(&fields);
    header->planes = read_u8(&fields);
    header->plane_bytes = read_u16(&fields);
    if (fields.failed)
        return fail_as_cut_short(report);
    const uint32_t depth = header->bits * header->planes;
    if (header->bits == 8 ? depth != 8 && depth != 24 && depth != 32 : depth < 1 || depth > 4)
        return report_fail(report, WISP_ERROR_FORMAT,
                           "a PCX with %u planes of %u bits is not supported; save it as PNG",
                           header->planes, header->bits);
    if (!count_images(&(ImageTotals){0}, 1, header->width, header->height, report))
        return false;
    return 8 * header->plane_bytes >= (size_t)header->width * header->bits ||
           report_fail(report, WISP_ERROR_DAMAGED, "rows of %zu bytes cannot hold %d pixels",
                       header->plane_bytes, header->width);
}

// The state of the run-length decoder. Some encoders let a run go on into the next row.
typedef struct PcxStream {
    Reader data;
    uint8_t value;
    size_t repeats; // how many more times `value` is due
} PcxStream;

static void read_row(const PcxHeader *header, PcxStream *stream, uint8_t *row) {
    const size_t size = header->planes * header->plane_bytes;
    for (size_t done = 0; done < size && !stream->data.failed;) {
        if (stream->repeats == 0) {
            const uint8_t byte = read_u8(&stream->data);
            const bool is_run = header->has_runs && byte >= RUN_FLAG;
            stream->repeats = is_run ? byte & MAX_RUN : 1;
            stream->value = is_run ? read_u8(&stream->data) : byte;
        }
        for (; stream->repeats > 0 && done < size; stream->repeats--)
            row[done++] = stream->value;
    }
}

// For an indexed file the result holds only the index, in `r`, as its palette follows the rows.
static Rgba gather_planes(const PcxHeader *header, const uint8_t *row, size_t x) {
    const size_t plane = header->plane_bytes, bit = x * header->bits;
    if (header->bits == 8 && header->planes >= 3)
        return (Rgba){row[x], row[plane + x], row[2 * plane + x],
                      header->planes == 4 ? row[3 * plane + x] : 255};
    uint32_t index = 0;
    for (uint32_t i = 0; i < header->planes; i++) {
        const uint32_t field = row[i * plane + bit / 8] >> (8 - header->bits - bit % 8);
        index |= (field & ((1U << header->bits) - 1)) << i * header->bits;
    }
    return (Rgba){.r = (uint8_t)index};
}

static bool read_pixels(const PcxHeader *header, PcxStream *stream, Image *image, Report *report) {
    uint8_t *row = memory_zeroed(MAX(header->planes * header->plane_bytes, 1), 1);
    if (!row)
        return report_no_memory(report);
    for (int32_t y = 0; y < header->height && !stream->data.failed; y++) {
        read_row(header, stream, row);
        for (int32_t x = 0; x < header->width; x++)
            image->pixels[(size_t)y * header->width + x] = gather_planes(header, row, (size_t)x);
    }
    memory_free(row);
    return !stream->data.failed || fail_as_cut_short(report);
}

// The palette of an 8-bit file follows a marker. That is normally at a fixed distance from the end,
// but in a file that has been padded it is found directly after the rows.
static Reader find_large_palette(Reader rest) {
    if (rest.size <= PALETTE_BYTES)
        return (Reader){0};
    const size_t last = rest.size - PALETTE_BYTES;
    const bool is_padded = rest.data[0] == PALETTE_MARKER && rest.data[last - 1] != PALETTE_MARKER;
    return reader_part(&rest, is_padded ? 1 : last, PALETTE_BYTES);
}

// `rest` is the part of the file that follows the rows.
static bool apply_palette(Decoding *decoding, const PcxHeader *header, Reader rest, Image *image) {
    static const uint8_t black_and_white[] = {0, 0, 0, 255, 255, 255};
    Reader rgb = header->bits == 8 ? find_large_palette(rest) : header->colors;
    if (header->bits * header->planes == 1)
        rgb = reader_over(black_and_white, sizeof black_and_white);
    if (rgb.size == 0)
        return report_fail(decoding->report, WISP_ERROR_DAMAGED,
                           "the palette at the end of the file is missing or cut short");
    Rgba colors[256];
    palette_expand(rgb, colors);
    if (decoding->clears_last_index ||
        memcmp(&colors[255], &QUAKE_TRANSPARENT_COLOR, sizeof(Rgba)) == 0) {
        colors[255] = (Rgba){0};
        decoding->sprite->info.blend = WISP_BLEND_ALPHA_TEST;
    }
    swap_colors(decoding->palette_swap, colors);
    for (size_t i = 0; i < (size_t)header->width * header->height; i++)
        image->pixels[i] = colors[image->pixels[i].r];
    return true;
}

bool decode_pcx(Decoding *decoding) {
    PcxStream stream = {.data = decoding->file};
    PcxHeader header = {0};
    if (!read_header(&header, read_part(&stream.data, HEADER_BYTES), decoding->report))
        return false;
    // Two bytes expand to one run at most, so a short file is refused before its image is
    // allocated.
    if ((uint64_t)header.plane_bytes * header.planes * header.height / MAX_RUN >
        reader_left(&stream.data) / 2)
        return fail_as_cut_short(decoding->report);
    Image *image =
        sprite_add_image(decoding->sprite, header.width, header.height, decoding->report);
    if (!image || !read_pixels(&header, &stream, image, decoding->report))
        return false;
    return header.bits * header.planes > 8 ||
           apply_palette(decoding, &header, read_rest(&stream.data), image);
}
