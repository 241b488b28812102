// Quake's .lmp pictures: a width, a height, and then a palette index for each pixel. Half-Life's
// pictures have a palette of their own after that.
#include "sprites/formats/decoders.h"

enum { PALETTE_COLORS = 256, PALETTE_BYTES = 768, TRANSPARENT_INDEX = 255 };

typedef struct LmpPicture {
    uint32_t width, height;
    Reader indexes;
    Reader palette; // empty if the file has none
} LmpPicture;

// The format has no signature, so a file counts as one only if its size fits its header.
static bool read_picture(Reader file, LmpPicture *picture) {
    *picture = (LmpPicture){.width = read_u32(&file)};
    picture->height = read_u32(&file);
    const uint64_t count = (uint64_t)picture->width * picture->height;
    if (count == 0 || count > reader_left(&file))
        return false;
    picture->indexes = read_part(&file, (size_t)count);
    if (reader_left(&file) == 0)
        return true;
    const uint16_t colors = read_u16(&file);
    picture->palette = read_part(&file, PALETTE_BYTES);
    return colors == PALETTE_COLORS && !file.failed && reader_left(&file) < 4; // it may be padded
}

bool recognize_lmp(const Reader *file) {
    LmpPicture picture;
    return read_picture(*file, &picture);
}

bool decode_lmp(Decoding *decoding) {
    LmpPicture picture;
    if (!read_picture(decoding->file, &picture))
        return report_fail(decoding->report, WISP_ERROR_DAMAGED,
                           "its size does not fit its header");
    if (!count_images(&(ImageTotals){0}, 1, picture.width, picture.height, decoding->report))
        return false;
    Image *image = sprite_add_image(decoding->sprite, (int32_t)picture.width,
                                    (int32_t)picture.height, decoding->report);
    if (!image)
        return false;
    decoding->has_own_palette = picture.palette.size > 0;
    const uint8_t *palette = decoding->has_own_palette ? picture.palette.data : decoding->palette;
    for (size_t i = 0; i < picture.indexes.size; i++)
        if (picture.indexes.data[i] != TRANSPARENT_INDEX)
            image->pixels[i] = decoding_color(decoding, palette, picture.indexes.data[i]);
    decoding->sprite->info.blend = WISP_BLEND_ALPHA_TEST;
    return true;
}
