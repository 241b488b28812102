#include "renderer/atlas/layout.h"

#include <stdlib.h>

enum {
    // A LOD of this size covers only a few pixels of the screen by the time that its mip levels run
    // out, so it needs no coarser one.
    MAX_SIDE_OF_LAST_LOD = 64,
    GUTTERS = 2 * ATLAS_GRID,
    // With its gutters a tile is at most a third of a default page wide.
    MAX_TILE_SIDE = 344,
    // Slots that are only just wider than a quarter of a default page leave almost a quarter of it
    // empty. An image of such a size is cut at the quarter instead.
    QUARTER_TILE_SIDE = DEFAULT_PAGE_SIDE / 4 - GUTTERS,
    LARGEST_WASTEFUL_SIDE = 288,
    // On a smaller page, the gutters of a quarter would cost more than they save.
    SMALLEST_QUARTERED_PAGE = 512,
};

wisp_rect reduce_rect(wisp_rect rect, uint32_t reduction) {
    const int32_t left = rect.x >> reduction, top = rect.y >> reduction;
    const int32_t right = ((rect.x + rect.width - 1) >> reduction) + 1;
    const int32_t bottom = ((rect.y + rect.height - 1) >> reduction) + 1;
    return (wisp_rect){left, top, right - left, bottom - top};
}

Hash sprite_texel_key(const Sprite *sprite) {
    Hash key = hash_number((Hash){0}, sprite_is_cutout(sprite));
    for (size_t i = 0; i < stored_image_count(sprite); i++) {
        const Image *image = stored_image(sprite, i);
        const uint64_t properties[] = {
            image->content.low, image->content.high, image->mirror_of,
            image->info.width,  image->info.height,  image->trim.x,
            image->trim.y,      image->trim.width,   image->trim.height,
        };
        key = hash_bytes(key, properties, sizeof properties);
    }
    return key;
}

// Equal pixels give equal texels only if they have the same offset on the grid and the same
// distance from the canvas's edges, so the key includes both.
static Hash lod_key(const Image *image, bool is_cutout, const AtlasImageLayout *layout) {
    const wisp_rect trim = image->trim;
    const int32_t grid = ATLAS_GRID << layout->reduction;
    const int32_t properties[] = {
        (int32_t)layout->reduction,
        layout->is_compressed,
        is_cutout,
        trim.width, // the content hash alone may come from a corrupt cache entry
        trim.height,
        trim.x % grid,
        trim.y % grid,
        trim.x < grid,
        trim.y < grid,
        MIN(image->info.width - trim.x - trim.width, grid),
        MIN(image->info.height - trim.y - trim.height, grid),
    };
    return hash_bytes(image->content, properties, sizeof properties);
}

static int32_t round_up(int32_t value, int32_t step) {
    return (value + step - 1) / step * step;
}

static bool is_wasteful(int32_t side) {
    return side > QUARTER_TILE_SIDE && side <= LARGEST_WASTEFUL_SIDE;
}

// Small tiles leave little of a page empty.
static int32_t choose_tile_side(wisp_rect rect, LayoutRules rules) {
    if (rules.page_side == DEFAULT_PAGE_SIDE)
        return is_wasteful(rect.width) || is_wasteful(rect.height) ? QUARTER_TILE_SIDE
                                                                   : MAX_TILE_SIDE;
    const int32_t grid = rules.quality.is_compressed ? COMPRESSED_GRID : ATLAS_GRID;
    const int32_t slot =
        rules.page_side < SMALLEST_QUARTERED_PAGE ? rules.page_side : rules.page_side / 4;
    return MIN(MAX_TILE_SIDE, slot / grid * grid - GUTTERS);
}

uint32_t layout_lods(const Sprite *sprite, size_t image, LayoutRules rules,
                     AtlasImageLayout lods[MAX_LODS]) {
    const Image *shown = stored_image(sprite, image);
    if (shown->trim.width == 0 || shown_image(sprite, image)->mirror_of)
        return 0;
    uint32_t count = 0;
    for (uint32_t reduction = rules.quality.halvings; count < MAX_LODS; reduction += MIP_LEVELS) {
        const wisp_rect coarse = reduce_rect(shown->trim, reduction + MIP_LEVELS - 1);
        const wisp_rect rect = {coarse.x * ATLAS_GRID, coarse.y * ATLAS_GRID,
                                coarse.width * ATLAS_GRID, coarse.height * ATLAS_GRID};
        const int32_t side = choose_tile_side(rect, rules);
        AtlasImageLayout *lod = &lods[count++];
        *lod = (AtlasImageLayout){.reduction = reduction,
                                  .is_compressed = rules.quality.is_compressed,
                                  .rect = rect,
                                  .tile_side = side,
                                  .columns = round_up(rect.width, side) / side,
                                  .rows = round_up(rect.height, side) / side};
        lod->key = lod_key(shown, sprite_is_cutout(sprite), lod);
        if (MAX(shown->trim.width, shown->trim.height) >> reduction <= MAX_SIDE_OF_LAST_LOD)
            break;
    }
    return count;
}

wisp_rect layout_tile(const AtlasImageLayout *layout, int32_t tile) {
    const int32_t side = layout->tile_side;
    const int32_t x = tile % layout->columns * side, y = tile / layout->columns * side;
    const int32_t grid = layout->is_compressed ? COMPRESSED_GRID : ATLAS_GRID;
    return (wisp_rect){layout->rect.x + x - ATLAS_GRID, layout->rect.y + y - ATLAS_GRID,
                       round_up(MIN(side, layout->rect.width - x) + GUTTERS, grid),
                       round_up(MIN(side, layout->rect.height - y) + GUTTERS, grid)};
}

uint64_t bytes_with_mips(uint64_t texels, bool is_compressed) {
    uint64_t total = 0;
    for (int level = 0; level < MIP_LEVELS; level++)
        total += texels >> (2 * level);
    return texel_bytes(total, is_compressed);
}

uint64_t layout_bytes(const AtlasImageLayout *layout) {
    const wisp_rect first = layout_tile(layout, 0);
    const wisp_rect last = layout_tile(layout, layout->columns * layout->rows - 1);
    const int32_t width = (layout->columns - 1) * first.width + last.width;
    const int32_t height = (layout->rows - 1) * first.height + last.height;
    return bytes_with_mips((uint64_t)width * (uint64_t)height, layout->is_compressed);
}

bool layout_sprite(const Sprite *sprite, LayoutRules rules, SpriteLods *lods) {
    Index listed = {0};
    bool has_memory = true;
    for (uint32_t i = 0; has_memory && i < stored_image_count(sprite); i++) {
        AtlasImageLayout layouts[MAX_LODS];
        const uint32_t count = layout_lods(sprite, i, rules, layouts);
        for (uint32_t k = 0; has_memory && k < count; k++)
            has_memory = index_find(&listed, layouts[k].key) != INDEX_NONE ||
                         (index_push(&listed, layouts[k].key) &&
                          ARRAY_PUSH(*lods, (SpriteLod){layouts[k], i}));
    }
    index_free(&listed);
    return has_memory;
}

uint64_t sprite_bytes(const Sprite *sprite, LayoutRules rules) {
    Index counted = {0};
    uint64_t bytes = 0;
    for (size_t i = 0; i < stored_image_count(sprite); i++) {
        AtlasImageLayout layouts[MAX_LODS];
        const uint32_t count = layout_lods(sprite, i, rules, layouts);
        for (uint32_t k = 0; k < count; k++) {
            if (index_find(&counted, layouts[k].key) != INDEX_NONE)
                continue;
            bytes += layout_bytes(&layouts[k]);
            // Without the memory to remember it, a LOD counts again. An overestimate is safe.
            (void)index_push(&counted, layouts[k].key);
        }
    }
    index_free(&counted);
    return bytes;
}
