// Aseprite: composing each frame from its cels, for the layers that the skin shows.
#include "sprites/formats/aseprite.h"

#include <stdlib.h>

// Linked cels and groups cost no bytes, so the file's size does not bound the work.
static const uint64_t MOST_PAINTED_PIXELS = (uint64_t)16 * MAX_PIXELS;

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

static bool recognize_aseprite(const Reader *file) {
    return reader_has(file, 4, "\xe0\xa5");
}

// A layer that the skin lists shows even if hidden, and a group brings along what is visible in it.
static void choose_layers(AseFile *file) {
    const Decoding *decoding = file->decoding;
    for (size_t i = 0; i < file->layers.count; i++) {
        AseLayer *layer = &file->layers.items[i];
        const wisp_layer_info *info = &decoding->sprite->layers.items[i];
        const bool parent_shows = layer->parent == NO_PARENT
                                      ? !decoding->skin_layers
                                      : file->layers.items[layer->parent].is_shown;
        bool is_listed = false;
        const cJSON *entry;
        cJSON_ArrayForEach (entry, decoding->skin_layers)
            is_listed |= names_layer(entry, decoding->sprite, i);
        layer->is_shown = !info->is_reference && (is_listed || (parent_shows && info->is_visible));
    }
}

static void paint_pixel(const Brush *brush, int64_t x, int64_t y, const uint8_t *bytes) {
    const AseFile *file = brush->file;
    Rgba color = file->palette[bytes[0]];
    if (file->depth == DEPTH_RGBA)
        color = (Rgba){bytes[0], bytes[1], bytes[2], bytes[3]};
    else if (file->depth == DEPTH_GRAY)
        color = (Rgba){bytes[0], bytes[0], bytes[0], bytes[1]};
    else if (bytes[0] == file->clear_index && !brush->layer->is_background)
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

static bool is_within_reason(const AseFile *file) {
    const uint64_t canvas = (uint64_t)file->width * (uint64_t)file->height;
    uint64_t work = 0;
    for (size_t i = 0; i < file->cels.count; i++) {
        const AseCel *cel = &file->cels.items[i];
        work +=
            (uint64_t)cel->width * (uint64_t)cel->height + (cel->kind == CEL_TILEMAP ? canvas : 0);
    }
    for (size_t i = 0; file->composes_groups && i < file->layers.count; i++)
        if (file->decoding->sprite->layers.items[i].is_group)
            work += file->frames.count * (canvas + file->layers.count) + file->cels.count;
    return work <= MOST_PAINTED_PIXELS ||
           report_fail(file->decoding->report, WISP_ERROR_LIMIT,
                       "over the limit of 2^31 pixels in all cels and groups");
}

static bool is_about_images(const AseChunk *chunk) {
    return chunk->type == CHUNK_TAGS || chunk->type == CHUNK_SLICE;
}

static bool paint_frames(AseFile *file) {
    const AseChunk *chunks = file->later_chunks.items;
    size_t next = 0;
    for (uint32_t frame = 0; frame < file->frames.count; frame++) {
        for (; next < file->later_chunks.count && chunks[next].frame == frame; next++)
            if (!is_about_images(&chunks[next]) && !ase_apply_chunk(file, &chunks[next]))
                return false;
        Image *image = sprite_add_image(file->decoding->sprite, file->width, file->height,
                                        file->decoding->report);
        if (!image || !paint_group(file, frame, NO_PARENT, image->pixels))
            return false;
        image->info.duration_ms = file->frames.items[frame].duration_ms;
    }
    for (size_t i = 0; i < file->later_chunks.count; i++)
        if (is_about_images(&chunks[i]) && !ase_apply_chunk(file, &chunks[i]))
            return false;
    return true;
}

static bool decode_aseprite(Decoding *decoding) {
    AseFile file = {.decoding = decoding};
    bool decoded = ase_read(&file) && is_within_reason(&file);
    if (decoded) {
        choose_layers(&file);
        decoded = paint_frames(&file);
    }
    ase_free(&file);
    return decoded;
}

const Format FORMAT_ASEPRITE = {
    .name = "aseprite", .recognize = recognize_aseprite, .decode = decode_aseprite};
