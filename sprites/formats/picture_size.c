#include "sprites/formats/picture_size.h"

#include "sprites/formats/decoders.h"

#include <stdlib.h>

// Two 16-bit numbers, low byte first.
static PictureSize read_pair(const Reader *file, size_t offset) {
    Reader pair = reader_part(file, offset, 4);
    const uint16_t width = read_u16(&pair);
    return (PictureSize){width, read_u16(&pair)};
}

static PictureSize png_size(const Reader *file) {
    Reader pair = reader_part(file, 16, 8);
    const uint32_t width = read_u32_be(&pair);
    return (PictureSize){width, read_u32_be(&pair)};
}

// Walks the segments up to the header of a baseline, extended or progressive frame.
static PictureSize jpeg_size(Reader file) {
    read_u16(&file);
    while (read_u8(&file) == 0xff) {
        const uint8_t marker = read_u8(&file);
        Reader body = read_part(&file, (size_t)read_u16_be(&file) - 2);
        if (marker >= 0xc0 && marker <= 0xc2) {
            read_u8(&body); // the precision
            const uint16_t height = read_u16_be(&body);
            return (PictureSize){read_u16_be(&body), height};
        }
    }
    return (PictureSize){0};
}

static PictureSize bmp_size(const Reader *file) {
    enum { OS2_HEADER_BYTES = 12 };
    Reader header = reader_part(file, 14, 12);
    if (read_u32(&header) == OS2_HEADER_BYTES)
        return read_pair(file, 18);
    const int32_t width = read_i32(&header);
    return (PictureSize){width, llabs(read_i32(&header))};
}

PictureSize picture_size(Reader file) {
    if (recognize_png(&file))
        return png_size(&file);
    if (recognize_gif(&file))
        return read_pair(&file, 6);
    int32_t width, height;
    if (recognize_webp(&file) && measure_webp(&file, &width, &height))
        return (PictureSize){width, height};
    if (recognize_jpeg(&file))
        return jpeg_size(file);
    if (recognize_bmp(&file))
        return bmp_size(&file);
    if (recognize_pcx(&file)) {
        const PictureSize first = read_pair(&file, 4), last = read_pair(&file, 8);
        return (PictureSize){last.width - first.width + 1, last.height - first.height + 1};
    }
    return recognize_tga(&file) ? read_pair(&file, 12) : (PictureSize){0};
}
