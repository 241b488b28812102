#include "sprites/library/built_in.h"

#include "common/allocator.h"
#include "sprites/library/handles.h"

enum { SIDE = 32, CHECKER_SQUARE = 8 };

static Rgba checker_pixel(int32_t x, int32_t y) {
    const bool bright = (x / CHECKER_SQUARE + y / CHECKER_SQUARE) % 2 == 0;
    return bright ? (Rgba){255, 0, 255, 255} : (Rgba){32, 0, 32, 255};
}

static Rgba white_pixel(int32_t x, int32_t y) {
    (void)x, (void)y;
    return (Rgba){255, 255, 255, 255};
}

// A blob shadow is opaque in the middle, and fades smoothly to nothing at its rim.
static Rgba blob_pixel(int32_t x, int32_t y) {
    const double across = (2.0 * x + 1) / SIDE - 1, down = (2.0 * y + 1) / SIDE - 1;
    const double inside = MAX(1 - across * across - down * down, 0);
    return (Rgba){.a = (uint8_t)(255 * inside * inside * (3 - 2 * inside))};
}

static const struct {
    int32_t side;
    Rgba (*pixel)(int32_t x, int32_t y);
    const char *settings;
} BUILT_IN[BUILT_IN_SLOTS] = {
    [PLACEHOLDER_SLOT] = {SIDE, checker_pixel,
                          "{\"blend\": \"alphaTest\", \"filter\": \"nearest\"}"},
    [WHITE_SLOT] = {1, white_pixel, "{\"filter\": \"nearest\"}"},
    [BLOB_SLOT] = {SIDE, blob_pixel, "{}"},
};

bool built_in_source(SpriteSource *source, uint32_t slot) {
    const int32_t side = BUILT_IN[slot].side;
    // The file's header is the version, orientation, radius, size, frame count, beam length and
    // sync type. The frame's is its type, corner and size.
    const int32_t header[] = {
        32, WISP_ORIENT_PARALLEL, 0, side, side, 1, 0, 0, 0, -side / 2, side / 2, side, side};
    Writer file = {0};
    write_text(&file, "IDSP");
    for (size_t i = 0; i < COUNT_OF(header); i++)
        write_u32(&file, (uint32_t)header[i]);
    for (int32_t i = 0; i < side * side; i++) {
        const Rgba pixel = BUILT_IN[slot].pixel(i % side, i / side);
        write_bytes(&file, &pixel, sizeof pixel);
    }
    source->format = format_named("spr");
    source->overrides = cJSON_Parse(BUILT_IN[slot].settings);
    source->shares = memory_zeroed(1, sizeof *source->shares);
    const bool is_made =
        !file.failed && source->shares && source->overrides &&
        members_add(&source->members, "", reader_over(file.data, file.size), &(Report){0});
    writer_free(&file);
    return is_made;
}
