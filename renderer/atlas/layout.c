#include "renderer/atlas/layout.h"

#include <stdlib.h>

// A LOD of this size covers only a few pixels of the screen by the time that its mip levels run
// out, so it needs no coarser one.
enum { MAX_SIDE_OF_LAST_LOD = 64 };

wisp_rect reduce_rect(wisp_rect rect, uint32_t reduction) {
    const int32_t left = rect.x >> reduction, top = rect.y >> reduction;
    const int32_t right = ((rect.x + rect.width - 1) >> reduction) + 1;
    const int32_t bottom = ((rect.y + rect.height - 1) >> reduction) + 1;
    return (wisp_rect){left, top, right - left, bottom - top};
}

// Equal pixels give equal texels only if they have the same offset on the grid and the same
// distance from the canvas's edges, so the key includes both.
static Hash lod_key(const Image *image, bool is_cutout, uint32_t reduction) {
    const wisp_rect trim = image->trim;
    const int32_t grid = ATLAS_GRID << reduction;
    const int32_t properties[] = {
        (int32_t)reduction,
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
    Hash key = image->content;
    for (size_t i = 0; i < COUNT_OF(properties); i++)
        key = hash_number(key, (uint64_t)properties[i]);
    return key;
}

uint32_t layout_lods(const Image *image, bool is_cutout, uint32_t halvings,
                     AtlasImageLayout lods[MAX_LODS]) {
    if (image->trim.width == 0 || image->mirror_of)
        return 0;
    uint32_t count = 0;
    for (uint32_t reduction = halvings; count < MAX_LODS; reduction += MIP_LEVELS) {
        const wisp_rect coarse = reduce_rect(image->trim, reduction + MIP_LEVELS - 1);
        const wisp_rect rect = {coarse.x * ATLAS_GRID, coarse.y * ATLAS_GRID,
                                coarse.width * ATLAS_GRID, coarse.height * ATLAS_GRID};
        lods[count++] = (AtlasImageLayout){reduction, rect, lod_key(image, is_cutout, reduction)};
        if (MAX(image->trim.width, image->trim.height) >> reduction <= MAX_SIDE_OF_LAST_LOD)
            break;
    }
    return count;
}

uint64_t bytes_with_mips(uint64_t texels) {
    uint64_t total = 0;
    for (int level = 0; level < MIP_LEVELS; level++)
        total += texels >> (2 * level);
    return total * sizeof(Rgba);
}

uint64_t atlas_image_bytes(wisp_rect rect, int32_t tile_side) {
    const int32_t width = rect.width + 2 * ATLAS_GRID * tiles_across(rect.width, tile_side);
    const int32_t height = rect.height + 2 * ATLAS_GRID * tiles_across(rect.height, tile_side);
    return bytes_with_mips((uint64_t)width * (uint64_t)height);
}

static int compare_keys(const void *a, const void *b) {
    const Hash first = ((const AtlasImageLayout *)a)->key,
               second = ((const AtlasImageLayout *)b)->key;
    if (first.high != second.high)
        return first.high < second.high ? -1 : 1;
    return (first.low > second.low) - (first.low < second.low);
}

uint64_t sprite_bytes(const Sprite *sprite, uint32_t halvings, int32_t tile_side) {
    const bool is_cutout = sprite->info.blend == WISP_BLEND_ALPHA_TEST;
    AtlasImageLayout *all = malloc(sprite->images.count * MAX_LODS * sizeof *all);
    uint64_t bytes = 0;
    size_t count = 0;
    for (size_t i = 0; i < sprite->images.count; i++) {
        AtlasImageLayout lods[MAX_LODS];
        const uint32_t needed = layout_lods(&sprite->images.items[i], is_cutout, halvings, lods);
        for (uint32_t k = 0; k < needed; k++) {
            bytes += atlas_image_bytes(lods[k].rect, tile_side);
            if (all)
                all[count++] = lods[k];
        }
    }
    if (!all)
        return bytes; // without memory to find duplicates, an overestimate is safe
    qsort(all, count, sizeof *all, compare_keys);
    for (size_t i = 1; i < count; i++)
        if (hash_equal(all[i].key, all[i - 1].key))
            bytes -= atlas_image_bytes(all[i].rect, tile_side);
    free(all);
    return bytes;
}
