#include "engine/maps/textures/miptex.h"

#include <string.h>

bool miptex_read(Reader from, bool has_palette, Miptex *miptex) {
    *miptex = (Miptex){.name = ""};
    const uint8_t *name = read_bytes(&from, MIPTEX_NAME_BYTES);
    const uint32_t width = read_u32(&from), height = read_u32(&from), start = read_u32(&from);
    if (!name || from.failed)
        return false;
    memcpy(miptex->name, name, MIPTEX_NAME_BYTES);
    if (width == 0 || height == 0)
        return true;
    miptex->width = width;
    miptex->height = height;
    if (start == 0)
        return true;
    const size_t size = (size_t)width * height;
    miptex->indexes = reader_part(&from, start, size).data;
    // The palette follows the four mip levels and a 16-bit count of colours.
    if (miptex->indexes && has_palette)
        miptex->palette = reader_part(&from, start + size / 64 * 85 + 2, 768).data;
    return miptex->indexes && (miptex->palette || !has_palette);
}
