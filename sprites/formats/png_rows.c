#include "sprites/formats/png_rows.h"

#include <stdlib.h>

enum { TYPE_GRAY = 0, TYPE_RGB = 2, TYPE_INDEXED = 3 };
enum { FILTER_NONE, FILTER_LEFT, FILTER_UP, FILTER_AVERAGE, FILTER_PAETH };

// An index past the palette's end is black.
static void fill_palette(PngColors *colors, Reader palette, Reader alphas) {
    for (Rgba *color = colors->table; color < colors->table + 256; color++) {
        color->r = read_u8(&palette);
        color->g = read_u8(&palette);
        color->b = read_u8(&palette);
        color->a = reader_left(&alphas) > 0 ? read_u8(&alphas) : 255;
    }
}

PngColors png_colors(const PngOutline *outline) {
    static const uint32_t channels[] = {1, 0, 3, 1, 2, 0, 4};
    const int type = outline->color_type;
    PngColors colors = {.channels = channels[type], .depth = outline->depth};
    const uint32_t brightest = (1U << colors.depth) - 1;
    Reader key = outline->transparency;
    colors.uses_table = colors.channels == 1 && colors.depth <= 8;
    colors.has_key = (type == TYPE_GRAY && key.size == 2) || (type == TYPE_RGB && key.size == 6);
    for (uint32_t i = 0; colors.has_key && i < 3; i++)
        colors.key[i] = i < colors.channels ? read_u16_be(&key) & brightest : colors.key[0];
    if (type == TYPE_INDEXED)
        fill_palette(&colors, outline->palette, outline->transparency);
    for (uint32_t i = 0; type == TYPE_GRAY && colors.uses_table && i <= brightest; i++) {
        const uint8_t gray = (uint8_t)(i * 255 / brightest);
        colors.table[i] = (Rgba){gray, gray, gray, colors.has_key && i == colors.key[0] ? 0 : 255};
    }
    return colors;
}

// Whichever of the three is nearest to left + up - corner, in that order where they tie.
static int paeth(int left, int up, int corner) {
    const int to_left = abs(up - corner), to_up = abs(left - corner);
    const int to_corner = abs(left + up - 2 * corner);
    const int other = to_up <= to_corner ? up : corner;
    return to_left <= MIN(to_up, to_corner) ? left : other;
}

bool png_unfilter(const PngColors *colors, const uint8_t *filtered, const uint8_t *above,
                  uint8_t *row, size_t size) {
    const size_t back = png_row_bytes(colors, 1);
    const uint8_t *bytes = filtered + 1, *left = row - back, *corner = above - back;
    switch (*filtered) {
    case FILTER_NONE:
        memcpy(row, bytes, size);
        return true;
    case FILTER_LEFT:
        for (size_t i = 0; i < size; i++)
            row[i] = bytes[i] + left[i];
        return true;
    case FILTER_UP:
        for (size_t i = 0; i < size; i++)
            row[i] = bytes[i] + above[i];
        return true;
    case FILTER_AVERAGE:
        for (size_t i = 0; i < size; i++)
            row[i] = bytes[i] + (left[i] + above[i]) / 2;
        return true;
    case FILTER_PAETH:
        for (size_t i = 0; i < size; i++)
            row[i] = bytes[i] + paeth(left[i], above[i], corner[i]);
        return true;
    default:
        return false;
    }
}

// For 8 and 16 bits a sample, of which the high byte is kept.
static Rgba sampled_pixel(const PngColors *colors, const uint8_t *bytes) {
    const uint32_t size = colors->depth / 8, apart = colors->channels >= 3 ? size : 0;
    Rgba pixel = {bytes[0], bytes[apart], bytes[2 * apart], 255};
    bool is_keyed = colors->has_key;
    for (uint32_t i = 0; is_keyed && i < 3; i++)
        is_keyed = colors->key[i] ==
                   (size == 1 ? bytes[i * apart] : bytes[i * apart] << 8 | bytes[i * apart + 1]);
    if (colors->channels % 2 == 0)
        pixel.a = bytes[(colors->channels - 1) * size];
    else if (is_keyed)
        pixel.a = 0;
    return pixel;
}

void png_expand(const PngColors *colors, const uint8_t *row, int32_t width, Rgba *out,
                int32_t step) {
    const uint32_t depth = colors->depth, size = (uint32_t)png_row_bytes(colors, 1);
    if (colors->uses_table) {
        for (uint32_t bit = 0; bit < width * depth; bit += depth, out += step)
            *out = colors->table[row[bit / 8] >> (8 - depth - bit % 8) & ((1U << depth) - 1)];
    } else if (colors->channels == 4 && depth == 8 && step == 1) {
        memcpy(out, row, width * sizeof(Rgba));
    } else if (colors->channels == 3 && depth == 8 && !colors->has_key) {
        for (int32_t x = 0; x < width; x++, row += 3)
            out[x * step] = (Rgba){row[0], row[1], row[2], 255};
    } else {
        for (int32_t x = 0; x < width; x++, row += size)
            out[x * step] = sampled_pixel(colors, row);
    }
}
