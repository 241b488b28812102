// The library's own two sprites, written as RGBA .spr files so that they load like any other.
#include "sprites/library.h"

enum { PLACEHOLDER_SIDE = 32, PLACEHOLDER_SQUARE = 8 };

static Rgba placeholder_pixel(int32_t x, int32_t y) {
    const bool bright = (x / PLACEHOLDER_SQUARE + y / PLACEHOLDER_SQUARE) % 2 == 0;
    return bright ? (Rgba){255, 0, 255, 255} : (Rgba){32, 0, 32, 255};
}

bool built_in_source(Source *source, uint32_t slot) {
    const int32_t side = slot == PLACEHOLDER_SLOT ? PLACEHOLDER_SIDE : 1;
    // Version, orientation, radius, size, one frame, beam, sync; frame type, corner, size.
    const int32_t header[] = {
        32, WISP_ORIENT_PARALLEL, 0, side, side, 1, 0, 0, 0, -side / 2, side / 2, side, side};
    write_text(&source->file, "IDSP");
    for (size_t i = 0; i < COUNT_OF(header); i++)
        write_u32(&source->file, (uint32_t)header[i]);
    for (int32_t i = 0; i < side * side; i++) {
        const Rgba pixel = slot == PLACEHOLDER_SLOT ? placeholder_pixel(i % side, i / side)
                                                    : (Rgba){255, 255, 255, 255};
        write_bytes(&source->file, &pixel, sizeof pixel);
    }
    source->format = &FORMAT_SPR;
    source->overrides = cJSON_Parse("{\"blend\": \"alphaTest\", \"filter\": \"nearest\"}");
    return !source->file.failed && source->overrides;
}
