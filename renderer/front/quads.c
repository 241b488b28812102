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
    return ARRAY_PUSH(list->batches, (QuadBatch){.features = features,
                                                 .first_quad = list->quads.count,
                                                 .first_extra = list->extras.count});
}

static Box2 box_on_page(Box2 box, const float to_page[4]) {
    const float from = box.left * to_page[0] + to_page[2], to = box.right * to_page[0] + to_page[2];
    return (Box2){MIN(from, to), box.top * to_page[1] + to_page[3], MAX(from, to),
                  box.bottom * to_page[1] + to_page[3]};
}

// Gives neutral extras to the quads that were added before the batch came to need extras.
static bool add_plain_extras(QuadList *list, const QuadBatch *batch) {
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
    QuadBatch *batch = last_batch(list);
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

ImageQuad make_image_quad(const ResidentSprite *resident, Cell cell, Sampling sampling) {
    const ImagePlacement *placement = placement_of(resident, cell.image, sampling);
    if (!placement)
        return (ImageQuad){0};
    const bool flipped = cell.flipped != placement->is_mirror;
    const Outline stored =
        outline_worth_drawing(outline_at(placement, sampling), sampling.minification);
    const Outline outline = flipped ? outline_flipped(stored) : stored;
    return (ImageQuad){placement,    outline,      outline.box, outline.box,
                       placement->x, placement->y, flipped};
}

// Maps one axis of a quad's plane to the texels of an atlas image: texel = position * scale +
// offset.
typedef struct AxisMapping {
    float scale, offset;
    int32_t tiles;
} AxisMapping;

typedef struct TexelMapping {
    AxisMapping x, y;
} TexelMapping;

static TexelMapping texel_mapping_of(const ImageQuad *current) {
    const ImagePlacement *placement = current->placement;
    const float scale = 1 / placement->texel;
    return (TexelMapping){
        {current->flipped ? -scale : scale, -current->x * scale, placement->atlas_image->columns},
        {scale, -current->y * scale, placement->atlas_image->rows},
    };
}

// Returns the first boundary between tiles that lies after `from`, or `limit` if that is nearer.
static float next_edge(AxisMapping axis, int32_t tile_side, float from, float limit) {
    for (int32_t i = 1; i < axis.tiles; i++) {
        const float edge = ((float)(i * tile_side) - axis.offset) / axis.scale;
        if (edge > from && edge < limit)
            limit = edge;
    }
    return limit;
}

static int32_t tile_between(AxisMapping axis, int32_t tile_side, float from, float to) {
    if (axis.tiles == 1)
        return 0;
    const float tile = ((from + to) / 2 * axis.scale + axis.offset) / (float)tile_side;
    return (int32_t)CLAMP(tile, 0, (float)(axis.tiles - 1));
}

// Fills `to_page` for the tile that lies under `rect`, and returns that tile's page.
static uint32_t map_to_page(const ImageStore *store, const ImageQuad *current, TexelMapping mapping,
                            Box2 rect, float to_page[4]) {
    const int32_t side = store->tile_side;
    const int32_t column = tile_between(mapping.x, side, rect.left, rect.right);
    const int32_t row = tile_between(mapping.y, side, rect.top, rect.bottom);
    const AtlasSlot slot = current->placement->atlas_image->tiles[row * mapping.x.tiles + column];
    const float per_texel = 1 / (float)store->pages.side;
    to_page[0] = mapping.x.scale * per_texel;
    to_page[1] = mapping.y.scale * per_texel;
    to_page[2] = (mapping.x.offset + (float)(slot.x + ATLAS_GRID - column * side)) * per_texel;
    to_page[3] = (mapping.y.offset + (float)(slot.y + ATLAS_GRID - row * side)) * per_texel;
    return slot.page;
}

// The two images of a crossfade. Without a crossfade both are the same image.
typedef struct FadePair {
    const ImageQuad *current, *next;
    TexelMapping mapping, next_mapping;
    float fade;
    Box2 all; // the bounding box of both images
} FadePair;

// Returns the outline of one cell of the grid. Only the grid's four outer corners are cut, so that
// neighbouring cells still share their whole edges.
static Outline outline_in(const FadePair *pair, Box2 cell) {
    const Outline *first = &pair->current->outline, *second = &pair->next->outline;
    float cuts[CORNERS] = {0};
    for (int i = 0; i < CORNERS; i++)
        if (first->cuts[i] && second->cuts[i] &&
            (i & 1 ? cell.right == pair->all.right : cell.left == pair->all.left) &&
            (i & 2 ? cell.bottom == pair->all.bottom : cell.top == pair->all.top))
            cuts[i] = MIN(outline_max_cut(first, cell, i), outline_max_cut(second, cell, i));
    return outline_cut(cell, cuts);
}

static bool add_cell(QuadList *list, const ImageStore *store, const QuadTemplate *base,
                     const FadePair *pair, Box2 rect) {
    QuadBatch *batch = last_batch(list);
    Quad quad = base->quad;
    quad.outline = outline_in(pair, rect);
    batch->features |= quad.outline.all_cuts ? FEATURE_OCTAGONS : 0;
    quad.flags |= map_to_page(store, pair->current, pair->mapping, rect, quad.to_page);
    if (batch->features & FEATURES_WITH_EXTRA) {
        QuadExtra extra = {.bounds = box_on_page(pair->current->bounds, quad.to_page),
                           .fade = pair->fade,
                           .level = base->level,
                           .lighting = base->lighting};
        quad.flags |= map_to_page(store, pair->next, pair->next_mapping, rect, extra.next_to_page)
                      << QUAD_NEXT_LAYER_SHIFT;
        extra.next_bounds = box_on_page(pair->next->bounds, extra.next_to_page);
        if (batch->features & FEATURE_SCREEN) {
            extra.samples = box_on_page(pair->current->samples, quad.to_page);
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

// Covers both images with a grid of quads, which is divided wherever either image changes tile.
static bool add_pair(QuadList *list, const ImageStore *store, const QuadTemplate *base,
                     const ImageQuad *current, const ImageQuad *next, float fade) {
    const Box2 a = current->outline.box, b = next->outline.box;
    const Box2 all = {MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                      MAX(a.bottom, b.bottom)};
    const FadePair pair = {current, next, texel_mapping_of(current), texel_mapping_of(next),
                           fade,    all};
    const int32_t side = store->tile_side;
    Box2 cell = {.top = all.top};
    while (cell.top < all.bottom) {
        cell.bottom = next_edge(pair.next_mapping.y, side, cell.top,
                                next_edge(pair.mapping.y, side, cell.top, all.bottom));
        cell.left = all.left;
        while (cell.left < all.right) {
            cell.right = next_edge(pair.next_mapping.x, side, cell.left,
                                   next_edge(pair.mapping.x, side, cell.left, all.right));
            if (!add_cell(list, store, base, &pair, cell))
                return false;
            cell.left = cell.right;
        }
        cell.top = cell.bottom;
    }
    return true;
}

// Returns a substitute for a fully transparent image in a crossfade: the other image, with inverted
// bounds that no sample lies inside.
static ImageQuad hidden(ImageQuad current) {
    current.bounds.top = current.outline.box.bottom + 1;
    current.bounds.bottom = current.outline.box.top - 1;
    return current;
}

bool quad_list_add(QuadList *list, const ImageStore *store, const QuadTemplate *base,
                   const ImageQuad *current, const ImageQuad *next, float fade) {
    if (!next)
        return !current->placement || add_pair(list, store, base, current, current, 0);
    if (!current->placement && !next->placement)
        return true;
    const ImageQuad from = current->placement ? *current : hidden(*next);
    const ImageQuad to = next->placement ? *next : hidden(*current);
    return add_pair(list, store, base, &from, &to, fade);
}
