#include "renderer/front/quads.h"

#include <stdlib.h>

void quad_list_clear(QuadList *list) {
    list->quads.count = list->extras.count = list->batches.count = 0;
}

void quad_list_free(QuadList *list) {
    free(list->quads.items);
    free(list->extras.items);
    free(list->batches.items);
}

bool quad_list_begin_batch(QuadList *list, uint32_t features) {
    return ARRAY_PUSH(list->batches, (Batch){.features = features,
                                             .first_quad = list->quads.count,
                                             .first_extra = list->extras.count});
}

static Box box_on_page(Box box, const float to_page[4]) {
    const float from = box.left * to_page[0] + to_page[2], to = box.right * to_page[0] + to_page[2];
    return (Box){MIN(from, to), box.top * to_page[1] + to_page[3], MAX(from, to),
                 box.bottom * to_page[1] + to_page[3]};
}

// Extras that change nothing, for the quads that came before the first to need one.
static bool add_plain_extras(QuadList *list, const Batch *batch) {
    if (!ARRAY_RESERVE(list->extras, list->extras.count + batch->count))
        return false;
    for (size_t i = 0; i < batch->count; i++) {
        const Quad *quad = &list->quads.items[batch->first_quad + i];
        QuadExtra *extra = &list->extras.items[list->extras.count++];
        *extra = (QuadExtra){.bounds = box_on_page(quad->outline.box, quad->to_page)};
    }
    return true;
}

bool quad_list_require(QuadList *list, uint32_t features, wisp_filter filter) {
    Batch *batch = last_batch(list);
    if (features & FEATURES_WITH_EXTRA && !(batch->features & FEATURES_WITH_EXTRA) &&
        !add_plain_extras(list, batch))
        return false;
    if (batch->count == 0)
        batch->filter = filter;
    batch->features |= features | (filter != batch->filter ? FEATURE_FILTERS : 0);
    return true;
}

wisp_filter filter_in_effect(wisp_filter filter, wisp_texture_mode default_mode) {
    if (filter == WISP_FILTER_DEFAULT && default_mode == WISP_TEXTURE_NEAREST)
        return WISP_FILTER_NEAREST;
    if (filter == WISP_FILTER_DEFAULT && default_mode == WISP_TEXTURE_LINEAR_MIPMAP_LINEAR)
        return WISP_FILTER_LINEAR;
    return filter;
}

wisp_texture_mode texture_mode_of(wisp_filter filter, wisp_texture_mode default_mode) {
    if (filter == WISP_FILTER_DEFAULT)
        return default_mode;
    return filter == WISP_FILTER_NEAREST ? WISP_TEXTURE_NEAREST : WISP_TEXTURE_LINEAR_MIPMAP_LINEAR;
}

Patch patch_of(const Resident *resident, Cell cell, Detail detail) {
    const Placement *placement = placement_of(resident, cell.image, detail);
    if (!placement)
        return (Patch){0};
    const bool flipped = cell.flipped != placement->is_mirror;
    const Outline stored = outline_worth_drawing(outline_at(placement, detail), detail.shrink);
    const Outline outline = flipped ? outline_flipped(stored) : stored;
    return (Patch){placement,    outline,      outline.box, outline.box,
                   placement->x, placement->y, flipped};
}

// A patch's plane to the texels of its copy, along one axis.
typedef struct Ruler {
    float scale, offset;
    int32_t tiles;
} Ruler;

typedef struct Rulers {
    Ruler x, y;
} Rulers;

static Rulers rulers_of(const Patch *patch) {
    const Placement *placement = patch->placement;
    const float scale = 1 / placement->texel;
    return (Rulers){
        {patch->flipped ? -scale : scale, -patch->x * scale, placement->copy->columns},
        {scale, -patch->y * scale, placement->copy->rows},
    };
}

// The first edge between tiles that lies past `from`, if it comes before `limit`.
static float next_edge(Ruler ruler, int32_t tile_side, float from, float limit) {
    for (int32_t i = 1; i < ruler.tiles; i++) {
        const float edge = ((float)(i * tile_side) - ruler.offset) / ruler.scale;
        if (edge > from && edge < limit)
            limit = edge;
    }
    return limit;
}

static int32_t tile_between(Ruler ruler, int32_t tile_side, float from, float to) {
    if (ruler.tiles == 1)
        return 0;
    const float tile = ((from + to) / 2 * ruler.scale + ruler.offset) / (float)tile_side;
    return (int32_t)CLAMP(tile, 0, (float)(ruler.tiles - 1));
}

// Maps the plane to the tile under `rect`, and returns that tile's layer.
static uint32_t map_to_page(const Store *store, const Patch *patch, Rulers rulers, Box rect,
                            float to_page[4]) {
    const int32_t side = store->tile_side;
    const int32_t column = tile_between(rulers.x, side, rect.left, rect.right);
    const int32_t row = tile_between(rulers.y, side, rect.top, rect.bottom);
    const Slot slot = patch->placement->copy->tiles[row * rulers.x.tiles + column];
    const float per_texel = 1 / (float)store->pages.side;
    to_page[0] = rulers.x.scale * per_texel;
    to_page[1] = rulers.y.scale * per_texel;
    to_page[2] = (rulers.x.offset + (float)(slot.x + GRID - column * side)) * per_texel;
    to_page[3] = (rulers.y.offset + (float)(slot.y + GRID - row * side)) * per_texel;
    return slot.page;
}

typedef struct Pair {
    const Patch *patch, *next;
    Rulers rulers, next_rulers;
    float fade;
    Box all; // around both
} Pair;

// Only the outermost corners are cut, so that neighbouring cells still share their whole edges.
static Outline outline_in(const Pair *pair, Box cell) {
    const Outline *first = &pair->patch->outline, *second = &pair->next->outline;
    float cuts[CORNERS] = {0};
    for (int i = 0; i < CORNERS; i++)
        if (first->cuts[i] && second->cuts[i] &&
            (i & 1 ? cell.right == pair->all.right : cell.left == pair->all.left) &&
            (i & 2 ? cell.bottom == pair->all.bottom : cell.top == pair->all.top))
            cuts[i] = MIN(outline_spares(first, cell, i), outline_spares(second, cell, i));
    return outline_cut(cell, cuts);
}

static bool add_cell(QuadList *list, const Store *store, const Shape *shape, const Pair *pair,
                     Box rect) {
    Batch *batch = last_batch(list);
    Quad quad = shape->quad;
    quad.outline = outline_in(pair, rect);
    batch->features |= quad.outline.all_cuts ? FEATURE_OCTAGONS : 0;
    quad.flags |= map_to_page(store, pair->patch, pair->rulers, rect, quad.to_page);
    if (batch->features & FEATURES_WITH_EXTRA) {
        QuadExtra extra = {.bounds = box_on_page(pair->patch->bounds, quad.to_page),
                           .fade = pair->fade,
                           .level = shape->level,
                           .lighting = shape->lighting};
        quad.flags |= map_to_page(store, pair->next, pair->next_rulers, rect, extra.next_to_page)
                      << QUAD_NEXT_LAYER_SHIFT;
        extra.next_bounds = box_on_page(pair->next->bounds, extra.next_to_page);
        if (batch->features & FEATURE_SCREEN) {
            extra.samples = box_on_page(pair->patch->samples, quad.to_page);
            extra.next_samples = box_on_page(pair->next->samples, extra.next_to_page);
        }
        if (!ARRAY_PUSH(list->extras, extra))
            return false;
    }
    if (!ARRAY_PUSH(list->quads, quad))
        return false;
    batch->count++;
    return true;
}

// Covers both images with a grid that is cut wherever either of them changes tile.
static bool add_pair(QuadList *list, const Store *store, const Shape *shape, const Patch *patch,
                     const Patch *next, float fade) {
    const Box a = patch->outline.box, b = next->outline.box;
    const Box all = {MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                     MAX(a.bottom, b.bottom)};
    const Pair pair = {patch, next, rulers_of(patch), rulers_of(next), fade, all};
    const int32_t side = store->tile_side;
    Box cell = {.top = all.top};
    while (cell.top < all.bottom) {
        cell.bottom = next_edge(pair.next_rulers.y, side, cell.top,
                                next_edge(pair.rulers.y, side, cell.top, all.bottom));
        cell.left = all.left;
        while (cell.left < all.right) {
            cell.right = next_edge(pair.next_rulers.x, side, cell.left,
                                   next_edge(pair.rulers.x, side, cell.left, all.right));
            if (!add_cell(list, store, shape, &pair, cell))
                return false;
            cell.left = cell.right;
        }
        cell.top = cell.bottom;
    }
    return true;
}

// Stands in for a clear image in a fade: the other image, with bounds that no sample is inside.
static Patch hidden(Patch patch) {
    patch.bounds.top = patch.outline.box.bottom + 1;
    patch.bounds.bottom = patch.outline.box.top - 1;
    return patch;
}

bool quad_list_add(QuadList *list, const Store *store, const Shape *shape, const Patch *patch,
                   const Patch *next, float fade) {
    if (!next)
        return !patch->placement || add_pair(list, store, shape, patch, patch, 0);
    if (!patch->placement && !next->placement)
        return true;
    const Patch from = patch->placement ? *patch : hidden(*next);
    const Patch to = next->placement ? *next : hidden(*patch);
    return add_pair(list, store, shape, &from, &to, fade);
}
