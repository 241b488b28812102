#include "sprites/formats/sheet_grid.h"

#include "common/allocator.h"

// Works out the counts of a grid that has no cell size.
static void count_from_frames(SheetGrid *grid) {
    const uint32_t frames = MAX(grid->frames, 1);
    if (!grid->across.count)
        grid->across.count = (frames - 1) / MAX(grid->down.count, 1) + 1;
    if (!grid->down.count)
        grid->down.count = (frames - 1) / grid->across.count + 1;
}

// Returns how many cells fit. Sheets come with and without a margin at the far edge, so that margin
// is left free only if the cells then fill the image exactly.
static uint32_t count_cells(GridAxis axis, int64_t side) {
    const int64_t pitch = axis.cell + axis.spacing, room = side - axis.margin + axis.spacing;
    const int64_t inner = room - axis.margin;
    return (uint32_t)(MAX(inner > 0 && inner % pitch == 0 ? inner : room, 0) / pitch);
}

// How many pixels lie beyond the last cell. It is negative if that cell leaves the image.
static int64_t pixels_beyond(GridAxis axis, int64_t side) {
    return side - axis.margin - (int64_t)axis.count * (axis.cell + axis.spacing) + axis.spacing;
}

typedef enum AxisFit { AXIS_FITS, AXIS_HAS_REMAINDER, AXIS_TOO_LARGE } AxisFit;

// Works out the count or the cell, whichever is missing. A grid that gives both may cover just a
// part of the image.
static AxisFit complete_axis(GridAxis *axis, int64_t side) {
    int64_t allowed_beyond = side;
    if (!axis->cell) {
        const int64_t gaps = 2 * (int64_t)axis->margin + (axis->count - 1) * (int64_t)axis->spacing;
        axis->cell = (uint32_t)(MAX(side - gaps, 0) / axis->count);
        allowed_beyond = axis->margin;
    } else if (!axis->count) {
        axis->count = count_cells(*axis, side);
        allowed_beyond = axis->margin + axis->spacing;
    }
    const int64_t beyond = pixels_beyond(*axis, side);
    if (!axis->cell || !axis->count || beyond < 0)
        return AXIS_TOO_LARGE;
    return beyond > allowed_beyond ? AXIS_HAS_REMAINDER : AXIS_FITS;
}

// Works out all that was not given. Warns and returns false if the grid does not fit.
static bool complete_grid(SheetGrid *grid, const wisp_image_info *still, Report *warnings) {
    GridAxis *across = &grid->across, *down = &grid->down;
    if (grid->has_frames && grid->frames == 0)
        across->count = down->count = 1;
    if (!across->cell)
        count_from_frames(grid);
    const AxisFit across_fit = complete_axis(across, still->width);
    const AxisFit down_fit = complete_axis(down, still->height);
    if (across_fit == AXIS_TOO_LARGE || down_fit == AXIS_TOO_LARGE) {
        report_warn(warnings, "\"sheet\" must be a grid that fits the %dx%d image", still->width,
                    still->height);
        return false;
    }
    if (across_fit == AXIS_HAS_REMAINDER || down_fit == AXIS_HAS_REMAINDER)
        report_warn(warnings,
                    "\"sheet\": %dx%d does not divide into %u columns and %u rows; cells of %ux%u "
                    "leave %d pixels at the right and %d at the bottom",
                    still->width, still->height, across->count, down->count, across->cell,
                    down->cell, (int)pixels_beyond(*across, still->width),
                    (int)pixels_beyond(*down, still->height));
    const uint32_t cells = across->count * down->count;
    if (grid->frames > cells || grid->width > across->cell)
        report_warn(warnings, "\"sheet\": \"frames\" or \"width\" is over the %u cells, %u wide",
                    cells, across->cell);
    grid->frames = grid->frames ? MIN(grid->frames, cells) : cells;
    grid->width = grid->width ? MIN(grid->width, across->cell) : across->cell;
    if (grid->frames > MAX_IMAGES)
        report_warn(warnings, "\"sheet\" must be at most %d cells", MAX_IMAGES);
    return grid->frames <= MAX_IMAGES;
}

static int32_t cell_start(GridAxis axis, uint32_t index) {
    return (int32_t)(axis.margin + index * (axis.cell + axis.spacing));
}

static bool add_cell(Decoding *decoding, const Image *still, const SheetGrid *grid,
                     uint32_t index) {
    const uint32_t columns = grid->across.count, rows = grid->down.count;
    const int32_t left =
        cell_start(grid->across, grid->is_by_columns ? index / rows : index % columns);
    const int32_t top =
        cell_start(grid->down, grid->is_by_columns ? index % rows : index / columns);
    Image *image = decoding_add_image(decoding, (int32_t)grid->width, (int32_t)grid->down.cell);
    if (!image)
        return false;
    for (int32_t y = 0; y < image->info.height; y++)
        memcpy(image->pixels + (size_t)y * grid->width, image_pixel(still, left, top + y),
               grid->width * sizeof(Rgba));
    image->info.duration_ms = grid->duration_ms;
    return true;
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
    bool cut = true;
    for (uint32_t i = 0; cut && i < grid.frames; i++)
        cut = add_cell(decoding, &still, &grid, i);
    memory_free(still.pixels);
    return cut;
}
