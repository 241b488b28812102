#include "sprites/formats/sheet_grid.h"

#include <stdlib.h>

// Works out the counts that were not given. Warns and returns false if the grid does not fit.
static bool complete_grid(SheetGrid *grid, const wisp_image_info *still, Report *warnings) {
    if (grid->has_frames && grid->frames == 0)
        grid->columns = grid->rows = 1;
    const uint32_t frames = MAX(grid->frames, 1);
    if (!grid->columns)
        grid->columns = (frames - 1) / MAX(grid->rows, 1) + 1;
    if (!grid->rows)
        grid->rows = (frames - 1) / grid->columns + 1;
    if (grid->columns > (uint32_t)still->width || grid->rows > (uint32_t)still->height) {
        report_warn(warnings, "\"sheet\" must be a grid that fits the %dx%d image", still->width,
                    still->height);
        return false;
    }
    const uint32_t cells = grid->columns * grid->rows, cell_width = still->width / grid->columns;
    if (still->width % grid->columns != 0 || still->height % grid->rows != 0)
        report_warn(warnings, "\"sheet\": %dx%d does not divide into %u columns and %u rows",
                    still->width, still->height, grid->columns, grid->rows);
    if (grid->frames > cells || grid->width > cell_width)
        report_warn(warnings, "\"sheet\": \"frames\" or \"width\" is over the %u cells, %u wide",
                    cells, cell_width);
    grid->frames = grid->frames ? MIN(grid->frames, cells) : cells;
    grid->width = grid->width ? MIN(grid->width, cell_width) : cell_width;
    if (grid->frames > MAX_IMAGES)
        report_warn(warnings, "\"sheet\" must be at most %d cells", MAX_IMAGES);
    return grid->frames <= MAX_IMAGES;
}

bool sheet_cut_grid(Decoding *decoding, SheetGrid grid, Report *warnings) {
    Sprite *sprite = decoding->sprite;
    if (sprite->images.count > 1) {
        report_warn(warnings, "\"sheet\" cuts a still, and this file has %zu images",
                    sprite->images.count);
        return true;
    }
    if (!complete_grid(&grid, &sprite->images.items[0].info, warnings))
        return true;
    const Image still = sprite_remove_still(sprite);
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
