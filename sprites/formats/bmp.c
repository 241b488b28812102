// BMP. stb_image misreads several of the format's headers and cannot expand its run-length
// encoding. So the header is parsed here. Uncompressed rows then go to stb_image behind a header of
// one standard form, and run-length data is expanded here.
#include "common/writer.h"
#include "sprites/formats/decoders.h"
#include "sprites/formats/still.h"

#include <stdlib.h>

// The size of the info header tells its version.
enum {
    FILE_HEADER_BYTES = 14,
    CORE_HEADER_BYTES = 12,
    INFO_HEADER_BYTES = 40,
    V3_HEADER_BYTES = 56, // the first that has an alpha mask
    V4_HEADER_BYTES = 108,
};
enum { BI_RGB = 0, BI_RLE8 = 1, BI_RLE4 = 2, BI_BITFIELDS = 3, BI_ALPHABITFIELDS = 6 };
enum { RLE_END_OF_ROW, RLE_END_OF_IMAGE, RLE_MOVE };
enum { MASK_ALPHA = 3, MASK_COUNT = 4 };

typedef struct BmpHeader {
    int32_t width, height; // a negative height means that the top row comes first
    uint32_t bits, compression;
    uint32_t masks[MASK_COUNT]; // the bits of a pixel that hold red, green, blue and alpha
    Rgba palette[256];
    Reader pixels;
} BmpHeader;

bool recognize_bmp(const Reader *file) {
    return reader_has(file, 0, "BM");
}

// The masks follow the first 40 bytes of the info header, whether or not they are part of it.
static void read_masks(BmpHeader *header, Reader masks, uint32_t info_size) {
    static const uint32_t masks_16[3] = {0x7c00, 0x3e0, 0x1f};
    static const uint32_t masks_32[3] = {0xff0000, 0xff00, 0xff};
    for (size_t i = 0; i < MASK_COUNT; i++)
        header->masks[i] = read_u32(&masks);
    uint32_t *alpha = &header->masks[MASK_ALPHA];
    if (header->compression == BI_RGB) {
        // The colours are in fixed places, but a newer header may declare the fourth byte as alpha.
        memcpy(header->masks, header->bits == 16 ? masks_16 : masks_32, sizeof masks_32);
        if (header->bits != 32 || info_size < V4_HEADER_BYTES || *alpha != 0xff000000)
            *alpha = 0;
    } else if (header->compression != BI_ALPHABITFIELDS && info_size < V3_HEADER_BYTES) {
        *alpha = 0;
    }
}

// Entries that the file lacks are black.
static void read_palette(BmpHeader *header, Reader entries, size_t entry_size) {
    for (size_t i = 0; i < COUNT_OF(header->palette); i++) {
        const uint8_t *bgr = read_bytes(&entries, entry_size);
        header->palette[i] = bgr ? (Rgba){bgr[2], bgr[1], bgr[0], 255} : (Rgba){.a = 255};
    }
}

static bool is_supported(const BmpHeader *header) {
    const uint32_t bits = header->bits;
    switch (header->compression) {
    case BI_RGB:
        return bits == 1 || bits == 4 || bits == 8 || bits == 16 || bits == 24 || bits == 32;
    case BI_RLE8:
        return bits == 8;
    case BI_RLE4:
        return bits == 4;
    case BI_BITFIELDS:
    case BI_ALPHABITFIELDS:
        return bits == 16 || bits == 32;
    default:
        return false;
    }
}

// A field with its top bit set names no compression at all, so the file is taken as uncompressed.
// If its header has room for masks, they apply.
static uint32_t read_compression(Reader *file, uint32_t bits, uint32_t info_size) {
    const uint32_t compression = read_u32(file);
    if (compression <= INT32_MAX)
        return compression;
    return bits % 16 == 0 && info_size >= V4_HEADER_BYTES ? BI_BITFIELDS : BI_RGB;
}

static bool read_header(BmpHeader *header, Reader file, Report *report) {
    read_bytes(&file, 10);
    uint64_t pixels_start = read_u32(&file);
    const uint32_t info_size = read_u32(&file);
    const bool is_core = info_size == CORE_HEADER_BYTES;
    header->width = is_core ? read_u16(&file) : read_i32(&file);
    header->height = is_core ? read_u16(&file) : read_i32(&file);
    const uint16_t planes = read_u16(&file);
    header->bits = read_u16(&file);
    header->compression = is_core ? BI_RGB : read_compression(&file, header->bits, info_size);
    const uint64_t palette_start = (uint64_t)FILE_HEADER_BYTES + info_size;
    const size_t entry_size = is_core ? 3 : 4;
    // If an indexed file's offset points into its headers, the rows follow a full palette.
    if (pixels_start < palette_start && header->bits <= 8)
        pixels_start = palette_start + (entry_size << header->bits);
    if (file.failed || pixels_start > file.size)
        return report_fail(report, WISP_ERROR_DAMAGED, "the file is cut short");
    if (planes != 1 || (!is_core && info_size < INFO_HEADER_BYTES) || pixels_start < palette_start)
        return report_fail(report, WISP_ERROR_DAMAGED, "the bmp header is broken");
    if (!is_supported(header))
        return report_fail(report, WISP_ERROR_FORMAT,
                           "a BMP of %u bits a pixel and compression type %u is not supported; "
                           "save it as PNG",
                           header->bits, header->compression);

    read_bytes(&file, 20); // the rest of the first 40 bytes
    read_masks(header, file, info_size);
    read_palette(header, reader_part(&file, palette_start, pixels_start - palette_start),
                 entry_size);
    header->pixels = reader_part(&file, pixels_start, file.size - pixels_start);
    return count_images(&(ImageTotals){0}, 1, header->width, llabs(header->height), report);
}

// Writes the same rows behind a version 4 header, with explicit masks or a full palette.
static void write_standard_file(Writer *file, const BmpHeader *header) {
    const uint32_t colors = header->bits <= 8 ? 256 : 0;
    const size_t stride = ((size_t)header->width * header->bits + 31) / 32 * 4;
    write_text(file, "BM");
    write_u64(file, 0);
    write_u32(file, FILE_HEADER_BYTES + V4_HEADER_BYTES + 4 * colors);
    write_u32(file, V4_HEADER_BYTES);
    write_u32(file, (uint32_t)header->width);
    write_u32(file, (uint32_t)header->height);
    write_u16(file, 1); // planes
    write_u16(file, header->bits);
    write_u32(file, header->bits % 16 == 0 ? BI_BITFIELDS : BI_RGB);
    write_bytes(file, (uint8_t[20]){0}, 20);
    for (size_t i = 0; i < MASK_COUNT; i++)
        write_u32(file, header->masks[i]);
    write_bytes(file, (uint8_t[V4_HEADER_BYTES]){0}, V4_HEADER_BYTES - V3_HEADER_BYTES);
    for (uint32_t i = 0; i < colors; i++) {
        const Rgba color = header->palette[i];
        write_bytes(file, (uint8_t[]){color.b, color.g, color.r, 0}, 4);
    }
    write_bytes(file, header->pixels.data, MIN(header->pixels.size, stride * abs(header->height)));
}

// Some tools put alpha in the unused byte. Both 0 and 255 in it are a good sign of that.
static void warn_of_undeclared_alpha(const BmpHeader *header, Report *report) {
    if (header->bits != 32 || header->compression != BI_RGB || header->masks[MASK_ALPHA] != 0)
        return;
    Reader pixels = header->pixels;
    bool has_zero = false, has_full = false;
    for (int32_t left = header->width * abs(header->height); left > 0 && reader_left(&pixels) >= 4;
         left--) {
        const uint32_t fourth_byte = read_u32(&pixels) >> 24;
        has_zero |= fourth_byte == 0;
        has_full |= fourth_byte == 255;
    }
    if (has_zero && has_full)
        report_warn(report, "its header declares no alpha, so it is opaque, as in a browser; "
                            "save it as PNG or TGA to keep its transparency");
}

static bool decode_uncompressed(Decoding *decoding, const BmpHeader *header) {
    Writer file = {0};
    write_standard_file(&file, header);
    const bool decoded = file.failed
                             ? report_no_memory(decoding->report)
                             : still_add_image(decoding, reader_over(file.data, file.size)) != NULL;
    writer_free(&file);
    warn_of_undeclared_alpha(header, decoding->report);
    return decoded;
}

// Paints `count` pixels of a row from x on, as far as they fit. A step of 0 repeats the first byte.
static void paint_run(const BmpHeader *header, Rgba *row, int32_t x, int32_t count,
                      const uint8_t *bytes, size_t step) {
    for (int32_t i = 0; i < MIN(count, header->width - x); i++) {
        const uint8_t byte = bytes[(size_t)i * header->bits / 8 * step];
        row[x + i] = header->palette[header->bits == 8 ? byte : i % 2 ? byte & 15 : byte >> 4];
    }
}

// The data is pairs of bytes. A first byte above 0 is the length of a run of the second. After a 0,
// the second byte is an RLE_ command or the number of pixels that follow uncompressed. Returns
// false if the data ends before the image does.
static bool expand_runs(const BmpHeader *header, Image *image) {
    Reader data = header->pixels;
    const int32_t width = image->info.width, height = image->info.height;
    for (int32_t x = 0, y = 0; y < height && (y < height - 1 || x < width);) {
        Rgba *row = image->pixels + (size_t)(header->height < 0 ? y : height - 1 - y) * width;
        const uint8_t count = read_u8(&data), value = read_u8(&data);
        if (data.failed || (count == 0 && value == RLE_END_OF_IMAGE))
            break;
        if (count > 0) {
            paint_run(header, row, x, count, &value, 0);
            x += count;
        } else if (value == RLE_END_OF_ROW) {
            x = 0;
            y++;
        } else if (value == RLE_MOVE) {
            x += read_u8(&data);
            y += read_u8(&data);
        } else {
            const uint8_t *bytes = read_bytes(&data, ((size_t)value * header->bits + 15) / 16 * 2);
            paint_run(header, row, x, bytes ? value : 0, bytes, 1);
            x += value;
        }
        x = MIN(x, width);
    }
    return !data.failed;
}

static bool decode_runs(Decoding *decoding, const BmpHeader *header) {
    const int32_t height = abs(header->height);
    Image *image = sprite_add_image(decoding->sprite, header->width, height, decoding->report);
    if (!image)
        return false;
    if (!expand_runs(header, image))
        return report_fail(decoding->report, WISP_ERROR_DAMAGED, "the file is cut short");
    // The pixels that the data skips are black, as in Chromium.
    for (size_t i = 0; i < (size_t)header->width * height; i++)
        image->pixels[i].a = 255;
    return true;
}

bool decode_bmp(Decoding *decoding) {
    BmpHeader header = {0};
    if (!read_header(&header, decoding->file, decoding->report))
        return false;
    if (header.bits <= 8)
        swap_colors(decoding->palette_swap, header.palette);
    const bool has_runs = header.compression == BI_RLE8 || header.compression == BI_RLE4;
    return has_runs ? decode_runs(decoding, &header) : decode_uncompressed(decoding, &header);
}
