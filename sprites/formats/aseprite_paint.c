// Composing one frame of an Aseprite file from its cels.
#include "sprites/formats/aseprite.h"

#include <stdlib.h>

enum { TILE_NUMBER, TILE_FLIP_ACROSS, TILE_FLIP_DOWN, TILE_FLIP_DIAGONAL };

// One cel on its way onto a canvas.
typedef struct Brush {
    const AseFile *file;
    const AseLayer *layer;
    Rgba *canvas;
    int opacity;
} Brush;

// A cel, or a group that is composed by itself, in the order of painting.
typedef struct Coat {
    uint32_t layer;
    const AseCel *cel;
} Coat;

static void paint_pixel(const Brush *brush, int64_t x, int64_t y, const uint8_t *bytes) {
    const AseFile *file = brush->file;
    Rgba color = file->palette[bytes[0]];
    if (file->depth == DEPTH_RGBA)
        color = (Rgba){bytes[0], bytes[1], bytes[2], bytes[3]};
    else if (file->depth == DEPTH_GRAY)
        color = (Rgba){bytes[0], bytes[0], bytes[0], bytes[1]};
    else if (bytes[0] == file->clear_index && !brush->layer->is_background)
        return;
    if (color.a == 0) // untouched, the empty parts of a large canvas are never paged in
        return;
    const LayerMode mode = brush->layer->mode;
    const bool needs_color = mode >= MODE_HUE && mode <= MODE_LUMINOSITY;
    Rgba *pixel = &brush->canvas[y * file->width + x];
    *pixel =
        blend_pixel(*pixel, color, needs_color && file->depth == DEPTH_GRAY ? MODE_NORMAL : mode,
                    brush->opacity);
}

// `flips` has a bit for each TILE_FLIP_*.
static void paint_block(const Brush *brush, const uint8_t *pixels, int64_t left, int64_t top,
                        int32_t width, int32_t height, uint32_t flips) {
    const AseFile *file = brush->file;
    for (int64_t y = MAX(-top, 0); y < MIN(height, file->height - top); y++) {
        for (int64_t x = MAX(-left, 0); x < MIN(width, file->width - left); x++) {
            const int64_t across = flips >> TILE_FLIP_ACROSS & 1 ? width - 1 - x : x;
            const int64_t down = flips >> TILE_FLIP_DOWN & 1 ? height - 1 - y : y;
            const bool swaps = flips >> TILE_FLIP_DIAGONAL & 1;
            const int64_t column = swaps ? down : across, row = swaps ? across : down;
            if (column < width && row < height)
                paint_pixel(brush, left + x, top + y,
                            pixels + (row * width + column) * file->depth);
        }
    }
}

static void paint_tiles(const Brush *brush, const AseCel *cel, const uint8_t *tiles) {
    const AseFile *file = brush->file;
    const AseTileset *set = NULL;
    for (size_t i = 0; i < file->tilesets.count; i++)
        set = file->tilesets.items[i].id == brush->layer->tileset ? &file->tilesets.items[i] : set;
    for (int64_t i = 0; set && i < (int64_t)cel->width * cel->height; i++) {
        uint32_t tile = 0, flips = 0;
        for (uint32_t k = 0; k < cel->tile_bytes; k++)
            tile |= (uint32_t)*tiles++ << (8 * k);
        for (int k = TILE_FLIP_ACROSS; k <= TILE_FLIP_DIAGONAL; k++)
            flips |= (uint32_t)((tile & cel->tile_masks[k]) != 0) << k;
        const size_t number = tile & cel->tile_masks[TILE_NUMBER];
        if (number < set->count && (number > 0 || !set->zero_is_empty))
            paint_block(brush, set->pixels + number * set->width * set->height * file->depth,
                        cel->x + i % cel->width * set->width, cel->y + i / cel->width * set->height,
                        set->width, set->height, flips);
    }
}

static bool paint_cel(const AseFile *file, uint32_t frame, const AseCel *cel, Rgba *canvas) {
    const AseLayer *layer = &file->layers.items[cel->layer];
    const Brush brush = {file, layer, canvas, times(cel->opacity, layer->opacity)};
    const size_t count = (size_t)cel->width * cel->height;
    if (cel->kind == CEL_RAW || count == 0) {
        paint_block(&brush, cel->data.data, cel->x, cel->y, cel->width, cel->height, 0);
        return true;
    }
    const bool is_tilemap = cel->kind == CEL_TILEMAP;
    uint8_t *bytes =
        ase_inflate(file, cel->data, count * (is_tilemap ? cel->tile_bytes : file->depth), frame);
    if (bytes && is_tilemap)
        paint_tiles(&brush, cel, bytes);
    else if (bytes)
        paint_block(&brush, bytes, cel->x, cel->y, cel->width, cel->height, 0);
    free(bytes);
    return bytes != NULL;
}

static int compare_coats(const void *first, const void *second) {
    const Coat *a = first, *b = second;
    const int32_t a_shift = a->cel ? a->cel->z_index : 0, b_shift = b->cel ? b->cel->z_index : 0;
    const int32_t order = ((int32_t)a->layer + a_shift) - ((int32_t)b->layer + b_shift);
    return order ? order : a_shift - b_shift;
}

static bool paint_group(const AseFile *file, uint32_t frame, int32_t group, Rgba *canvas);

static bool paint_group_apart(const AseFile *file, uint32_t frame, uint32_t group, Rgba *canvas) {
    const AseLayer *layer = &file->layers.items[group];
    const size_t count = (size_t)file->width * file->height;
    Rgba *apart = calloc(count, sizeof *apart);
    if (!apart)
        return report_no_memory(file->decoding->report);
    const bool painted = paint_group(file, frame, (int32_t)group, apart);
    for (size_t i = 0; painted && i < count; i++)
        if (apart[i].a > 0)
            canvas[i] = blend_pixel(canvas[i], apart[i], layer->mode, layer->opacity);
    free(apart);
    return painted;
}

// Unless the file composes groups, they only hide, and every cel is painted as the top level's.
static bool paint_group(const AseFile *file, uint32_t frame, int32_t group, Rgba *canvas) {
    const AseFrame *cels = &file->frames.items[frame];
    const size_t groups = file->composes_groups ? file->layers.count : 0;
    Coat *coats = malloc((cels->cel_count + groups + 1) * sizeof *coats);
    if (!coats)
        return report_no_memory(file->decoding->report);
    size_t count = 0;
    for (size_t i = 0; i < cels->cel_count; i++) {
        const AseCel *cel = &file->cels.items[cels->first_cel + i];
        const AseLayer *layer = &file->layers.items[cel->layer];
        if (layer->is_shown && (!file->composes_groups || layer->parent == group))
            coats[count++] = (Coat){cel->layer, cel};
    }
    for (uint32_t i = 0; i < groups; i++)
        if (file->decoding->sprite->layers.items[i].is_group &&
            file->layers.items[i].parent == group)
            coats[count++] = (Coat){i, NULL};
    qsort(coats, count, sizeof *coats, compare_coats);
    bool painted = true;
    for (size_t i = 0; painted && i < count; i++)
        painted = coats[i].cel ? paint_cel(file, frame, coats[i].cel, canvas)
                               : paint_group_apart(file, frame, coats[i].layer, canvas);
    free(coats);
    return painted;
}

bool ase_paint_frame(const AseFile *file, uint32_t frame, Rgba *canvas) {
    return paint_group(file, frame, NO_PARENT, canvas);
}
