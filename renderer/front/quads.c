#include "renderer/front/quads.h"

static Box2 box_on_page(Box2 box, const float to_page[4]) {
    const float from = box.left * to_page[0] + to_page[2], to = box.right * to_page[0] + to_page[2];
    return (Box2){MIN(from, to), box.top * to_page[1] + to_page[3], MAX(from, to),
                  box.bottom * to_page[1] + to_page[3]};
}

// Maps one axis of a quad's plane to the texels of an atlas image: texel = position * scale +
// offset.
typedef struct AxisMapping {
    float scale, offset;
    int32_t tiles, tile_side;
} AxisMapping;

typedef struct TexelMapping {
    AxisMapping x, y;
} TexelMapping;

static TexelMapping texel_mapping_of(const ImageQuad *current) {
    const ImagePlacement *placement = current->placement;
    const float scale = 1 / placement->texel;
    const int32_t side = placement->atlas_image->tile_side;
    return (TexelMapping){
        {current->flipped ? -scale : scale, -current->x * scale, placement->atlas_image->columns,
         side},
        {scale, -current->y * scale, placement->atlas_image->rows, side},
    };
}

// Returns the first boundary between tiles that lies after `from`, or `limit` if that is nearer.
static float next_edge(AxisMapping axis, float from, float limit) {
    for (int32_t i = 1; i < axis.tiles; i++) {
        const float edge = ((float)(i * axis.tile_side) - axis.offset) / axis.scale;
        if (edge > from && edge < limit)
            limit = edge;
    }
    return limit;
}

static int32_t tile_between(AxisMapping axis, float from, float to) {
    if (axis.tiles == 1)
        return 0;
    const float tile = ((from + to) / 2 * axis.scale + axis.offset) / (float)axis.tile_side;
    return (int32_t)CLAMP(tile, 0, (float)(axis.tiles - 1));
}

// Returns the source for the tile that lies under `rect`.
static QuadSource source_of(const ImageStore *store, const ImageQuad *image, TexelMapping mapping,
                            Box2 rect) {
    const int32_t side = mapping.x.tile_side;
    const int32_t column = tile_between(mapping.x, rect.left, rect.right);
    const int32_t row = tile_between(mapping.y, rect.top, rect.bottom);
    const AtlasSlot slot = image->placement->atlas_image->tiles[row * mapping.x.tiles + column];
    const float per_texel = 1 / (float)store->pages.side;
    QuadSource source = {
        {mapping.x.scale * per_texel, mapping.y.scale * per_texel,
         (mapping.x.offset + (float)(slot.x + ATLAS_GRID - column * side)) * per_texel,
         (mapping.y.offset + (float)(slot.y + ATLAS_GRID - row * side)) * per_texel},
        .layer = (float)(slot.page & PAGE_LAYER_MASK)};
    source.bounds = box_on_page(image->bounds, source.to_page);
    source.samples = box_on_page(image->samples, source.to_page);
    return source;
}

// Covers both images with a grid of quads, which is divided wherever either image changes tile.
static bool add_pair(QuadList *list, const ImageStore *store, Quad quad, const ImageQuad *current,
                     const ImageQuad *next) {
    const Box2 a = current->outline.box, b = next->outline.box;
    const Box2 all = {MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                      MAX(a.bottom, b.bottom)};
    const TexelMapping first = texel_mapping_of(current), second = texel_mapping_of(next);
    Box2 cell = {.top = all.top};
    while (cell.top < all.bottom) {
        cell.bottom = next_edge(second.y, cell.top, next_edge(first.y, cell.top, all.bottom));
        cell.left = all.left;
        while (cell.left < all.right) {
            cell.right = next_edge(second.x, cell.left, next_edge(first.x, cell.left, all.right));
            quad.box = cell;
            quad.current = source_of(store, current, first, cell);
            quad.next = source_of(store, next, second, cell);
            if (!ARRAY_PUSH(list->quads, quad))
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

bool quad_list_add(QuadList *list, const ImageStore *store, const Quad *base,
                   const ImageQuad *current, const ImageQuad *next) {
    if (!next)
        return !current->placement || add_pair(list, store, *base, current, current);
    if (!current->placement && !next->placement)
        return true;
    const ImageQuad from = current->placement ? *current : hidden(*next);
    const ImageQuad to = next->placement ? *next : hidden(*current);
    return add_pair(list, store, *base, &from, &to);
}
