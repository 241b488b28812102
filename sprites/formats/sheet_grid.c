#include "sprites/formats/sheet.h"

#include <stdlib.h>

Image sheet_take_still(Sprite *sprite) {
    sequences_free(&sprite->sequences);
    sprite->repeat = 0;
    sprite->images.count = 0;
    return sprite->images.items[0];
}

static void read_count(const Value *value, Grid *grid, uint32_t least, uint32_t *count) {
    grid->is_rejected |= !value_whole(value, least, MAX_IMAGES, count);
}

static void read_columns(const Value *value, void *grid) {
    read_count(value, grid, 1, &((Grid *)grid)->columns);
}

static void read_rows(const Value *value, void *grid) {
    read_count(value, grid, 1, &((Grid *)grid)->rows);
}

static void read_frames(const Value *value, void *grid) {
    ((Grid *)grid)->has_frames = true;
    read_count(value, grid, 0, &((Grid *)grid)->frames);
}

static void read_width(const Value *value, void *grid) {
    value_whole(value, 0, MAX_SIDE, &((Grid *)grid)->width);
}

static void read_duration(const Value *value, void *grid) {
    value_positive(value, &((Grid *)grid)->duration_ms);
}

Grid grid_read(const Value *value, bool is_strict) {
    static const Field fields[] = {{"columns", read_columns, NULL},
                                   {"rows", read_rows, NULL},
                                   {"frames", read_frames, NULL},
                                   {"width", read_width, NULL},
                                   {"duration", read_duration, NULL}};
    Grid grid = {.duration_ms = DEFAULT_DURATION_MS};
    if (is_strict)
        grid.is_rejected |= !value_fields(value, fields, COUNT_OF(fields), &grid);
    else
        value_known_fields(value, fields, COUNT_OF(fields), &grid);
    return grid;
}

// Works out what was not given. False, after a warning, if the grid does not fit.
static bool settle_grid(Grid *grid, const wisp_image_info *still, const Value *value) {
    if (grid->has_frames && grid->frames == 0)
        grid->columns = grid->rows = 1;
    const uint32_t frames = MAX(grid->frames, 1);
    if (!grid->columns)
        grid->columns = (frames - 1) / MAX(grid->rows, 1) + 1;
    if (!grid->rows)
        grid->rows = (frames - 1) / grid->columns + 1;
    if (grid->columns > (uint32_t)still->width || grid->rows > (uint32_t)still->height)
        return value_reject(value, "a grid that fits the %dx%d image", still->width, still->height);
    const uint32_t cells = grid->columns * grid->rows, cell_width = still->width / grid->columns;
    if (still->width % grid->columns != 0 || still->height % grid->rows != 0)
        report_warn(value->report, "\"%s\": %dx%d does not divide into %u columns and %u rows",
                    value->key, still->width, still->height, grid->columns, grid->rows);
    if (grid->frames > cells || grid->width > cell_width)
        report_warn(value->report, "\"%s\": \"frames\" or \"width\" is over the %u cells, %u wide",
                    value->key, cells, cell_width);
    grid->frames = grid->frames ? MIN(grid->frames, cells) : cells;
    grid->width = grid->width ? MIN(grid->width, cell_width) : cell_width;
    return grid->frames <= MAX_IMAGES || value_reject(value, "at most %d cells", MAX_IMAGES);
}

bool grid_cut(Decoding *decoding, Grid grid, const Value *value) {
    Sprite *sprite = decoding->sprite;
    if (grid.is_rejected)
        return true;
    if (sprite->images.count > 1) {
        report_warn(value->report, "\"%s\" cuts a still, and this file has %zu images", value->key,
                    sprite->images.count);
        return true;
    }
    if (!settle_grid(&grid, &sprite->images.items[0].info, value))
        return true;
    const Image still = sheet_take_still(sprite);
    const size_t stride = (size_t)still.info.width / grid.columns;
    const size_t height = (size_t)still.info.height / grid.rows;
    bool cut = true;
    for (size_t i = 0; cut && i < grid.frames; i++) {
        Image *image =
            sprite_add_image(sprite, (int32_t)grid.width, (int32_t)height, decoding->report);
        cut = image != NULL;
        const Rgba *cell =
            still.pixels + i / grid.columns * height * still.info.width + i % grid.columns * stride;
        for (size_t y = 0; cut && y < height; y++)
            memcpy(image->pixels + y * grid.width, cell + y * still.info.width,
                   grid.width * sizeof(Rgba));
        if (cut)
            image->info.duration_ms = grid.duration_ms;
    }
    free(still.pixels);
    return cut;
}
