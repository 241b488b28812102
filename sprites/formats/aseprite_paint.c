#include "sprites/formats/aseprite_paint.h"

#include "common/allocator.h"

#include <assert.h>
#include <stdlib.h>

// What is needed to paint the pixels of one cel.
typedef struct CelPainter {
    const AseFile *file;
    const AseLayer *layer;
    Rgba *canvas;
    int opacity; // the cel's multiply_255 the layer's, from 0 to 255
} CelPainter;

// One entry in the order of painting: a cel, or a group that is composed separately.
typedef struct PaintStep {
    uint32_t layer;
    const AseCel *cel; // null for a group
} PaintStep;

static void paint_pixel(const CelPainter *painter, int64_t x, int64_t y, const uint8_t *bytes) {
    const AseFile *file = painter->file;
    Rgba color = file->palette[bytes[0]];
    if (file->depth == DEPTH_RGBA)
        color = (Rgba){bytes[0], bytes[1], bytes[2], bytes[3]};
    else if (file->depth == DEPTH_GRAY)
        color = (Rgba){bytes[0], bytes[0], bytes[0], bytes[1]};
    else if (bytes[0] == file->clear_index && !painter->layer->is_background)
        return;
    else
        color = swapped_color(file->decoding->palette_swap, bytes[0], color);
    // Not writing transparent pixels means that the empty parts of a large canvas take no memory.
    if (color.a == 0)
        return;
    const LayerMode mode = painter->layer->mode;
    const bool needs_color = mode >= MODE_HUE && mode <= MODE_LUMINOSITY;
    Rgba *pixel = &painter->canvas[y * file->width + x];
    *pixel =
        blend_pixel(*pixel, color, needs_color && file->depth == DEPTH_GRAY ? MODE_NORMAL : mode,
                    painter->opacity);
}

// Paints a cel or one tile, clipped to the canvas. In `flips`, bit TILE_FLIP_X and so on are flags.
static void paint_block(const CelPainter *painter, const uint8_t *pixels, int64_t left, int64_t top,
                        int32_t width, int32_t height, uint32_t flips) {
    const AseFile *file = painter->file;
    for (int64_t y = MAX(-top, 0); y < MIN(height, file->height - top); y++) {
        if (is_cancelled(file->decoding->cancel))
            return;
        for (int64_t x = MAX(-left, 0); x < MIN(width, file->width - left); x++) {
            const int64_t flipped_x = flips >> TILE_FLIP_X & 1 ? width - 1 - x : x;
            const int64_t flipped_y = flips >> TILE_FLIP_Y & 1 ? height - 1 - y : y;
            const bool swaps = flips >> TILE_FLIP_DIAGONAL & 1;
            const int64_t column = swaps ? flipped_y : flipped_x,
                          row = swaps ? flipped_x : flipped_y;
            if (column < width && row < height)
                paint_pixel(painter, left + x, top + y,
                            pixels + (row * width + column) * file->depth);
        }
    }
}

static void paint_tiles(const CelPainter *painter, const AseCel *cel, const uint8_t *tiles) {
    const AseFile *file = painter->file;
    const AseTileset *set = NULL;
    for (size_t i = 0; i < file->tilesets.count; i++)
        set =
            file->tilesets.items[i].id == painter->layer->tileset ? &file->tilesets.items[i] : set;
    for (int64_t i = 0; set && i < (int64_t)cel->width * cel->height; i++) {
        uint32_t tile = 0, flips = 0;
        for (uint32_t k = 0; k < cel->tile_bytes; k++)
            tile |= (uint32_t)*tiles++ << (8 * k);
        for (int k = TILE_FLIP_X; k <= TILE_FLIP_DIAGONAL; k++)
            flips |= (uint32_t)((tile & cel->tile_masks[k]) != 0) << k;
        const size_t number = tile & cel->tile_masks[TILE_NUMBER];
        if (number < set->count && (number > 0 || !set->zero_is_empty))
            paint_block(painter, set->pixels + number * set->width * set->height * file->depth,
                        cel->x + i % cel->width * set->width, cel->y + i / cel->width * set->height,
                        set->width, set->height, flips);
    }
}

static bool paint_cel(const AseFile *file, uint32_t frame, const AseCel *cel, Rgba *canvas) {
    const AseLayer *layer = &file->layers.items[cel->layer];
    const CelPainter painter = {file, layer, canvas, multiply_255(cel->opacity, layer->opacity)};
    const size_t count = (size_t)cel->width * cel->height;
    if (cel->kind == CEL_RAW || count == 0) {
        paint_block(&painter, cel->data.data, cel->x, cel->y, cel->width, cel->height, 0);
        return true;
    }
    const bool is_tilemap = cel->kind == CEL_TILEMAP;
    uint8_t *bytes =
        ase_inflate(file, cel->data, count * (is_tilemap ? cel->tile_bytes : file->depth), frame);
    if (bytes && is_tilemap)
        paint_tiles(&painter, cel, bytes);
    else if (bytes)
        paint_block(&painter, bytes, cel->x, cel->y, cel->width, cel->height, 0);
    memory_free(bytes);
    return bytes != NULL;
}

static int compare_steps(const void *first, const void *second) {
    const PaintStep *a = first, *b = second;
    const int32_t a_shift = a->cel ? a->cel->z_index : 0, b_shift = b->cel ? b->cel->z_index : 0;
    const int32_t order = ((int32_t)a->layer + a_shift) - ((int32_t)b->layer + b_shift);
    return order ? order : a_shift - b_shift;
}

static bool paint_group(const AseFile *file, uint32_t frame, int32_t group, Rgba *canvas);

static bool compose_group(const AseFile *file, uint32_t frame, uint32_t group, Rgba *canvas) {
    const AseLayer *layer = &file->layers.items[group];
    const size_t count = (size_t)file->width * file->height;
    Rgba *group_pixels = memory_zeroed(count, sizeof *group_pixels);
    if (!group_pixels)
        return report_no_memory(file->decoding->report);
    const bool painted = paint_group(file, frame, (int32_t)group, group_pixels);
    for (size_t i = 0; painted && i < count && !is_cancelled(file->decoding->cancel); i++)
        if (group_pixels[i].a > 0)
            canvas[i] = blend_pixel(canvas[i], group_pixels[i], layer->mode, layer->opacity);
    memory_free(group_pixels);
    return painted;
}

// Paints the members of a group, or of the top level for NO_PARENT. In a file that does not compose
// groups, a group only hides or shows its members, and all cels are painted at the top level.
static bool paint_group(const AseFile *file, uint32_t frame, int32_t group, Rgba *canvas) {
    const AseFrame *cels = &file->frames.items[frame];
    const size_t groups = file->composes_groups ? file->layers.count : 0;
    PaintStep *steps = memory_allocate((cels->cel_count + groups + 1) * sizeof *steps);
    if (!steps)
        return report_no_memory(file->decoding->report);
    size_t count = 0;
    for (size_t i = 0; i < cels->cel_count; i++) {
        const AseCel *cel = &file->cels.items[cels->first_cel + i];
        const AseLayer *layer = &file->layers.items[cel->layer];
        if (layer->is_shown && (!file->composes_groups || layer->parent == group))
            steps[count++] = (PaintStep){cel->layer, cel};
    }
    for (uint32_t i = 0; i < groups; i++)
        if (file->decoding->sprite->layers.items[i].is_group &&
            file->layers.items[i].parent == group)
            steps[count++] = (PaintStep){i, NULL};
    qsort(steps, count, sizeof *steps, compare_steps);
    bool painted = true;
    for (size_t i = 0; painted && i < count; i++)
        painted = (steps[i].cel ? paint_cel(file, frame, steps[i].cel, canvas)
                                : compose_group(file, frame, steps[i].layer, canvas)) &&
                  check_not_cancelled(file->decoding->cancel, file->decoding->report);
    memory_free(steps);
    return painted;
}

bool ase_paint_frame(const AseFile *file, uint32_t frame, Rgba *canvas) {
    assert(frame < file->frames.count);
    return paint_group(file, frame, NO_PARENT, canvas);
}
