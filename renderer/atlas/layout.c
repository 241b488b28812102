#include "renderer/atlas/layout.h"

#include <stdlib.h>

// A copy no wider than this is a few pixels on the screen by the time that its mips run out.
enum { SIDE_WITHOUT_FURTHER_COPY = 64 };

wisp_rect reduce_rect(wisp_rect rect, uint32_t reduction) {
    const int32_t left = rect.x >> reduction, top = rect.y >> reduction;
    const int32_t right = ((rect.x + rect.width - 1) >> reduction) + 1;
    const int32_t bottom = ((rect.y + rect.height - 1) >> reduction) + 1;
    return (wisp_rect){left, top, right - left, bottom - top};
}

// Equal pixels give equal texels if they sit alike on the grid and near the canvas's edges.
static Hash copy_key(const Image *image, bool is_cutout, uint32_t reduction) {
    const wisp_rect trim = image->trim;
    const int32_t grid = GRID << reduction;
    const int32_t facts[] = {
        (int32_t)reduction,
        is_cutout,
        trim.width, // the content's hash may come from a spoilt cache
        trim.height,
        trim.x % grid,
        trim.y % grid,
        trim.x < grid,
        trim.y < grid,
        MIN(image->info.width - trim.x - trim.width, grid),
        MIN(image->info.height - trim.y - trim.height, grid),
    };
    Hash key = image->content;
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        key = hash_number(key, (uint64_t)facts[i]);
    return key;
}

uint32_t layout_copies(const Image *image, bool is_cutout, uint32_t halvings,
                       CopyLayout copies[MAX_COPIES]) {
    if (image->trim.width == 0 || image->mirror_of)
        return 0;
    uint32_t count = 0;
    for (uint32_t reduction = halvings; count < MAX_COPIES; reduction += MIP_LEVELS) {
        const wisp_rect coarse = reduce_rect(image->trim, reduction + MIP_LEVELS - 1);
        const wisp_rect cells = {coarse.x * GRID, coarse.y * GRID, coarse.width * GRID,
                                 coarse.height * GRID};
        copies[count++] = (CopyLayout){reduction, cells, copy_key(image, is_cutout, reduction)};
        if (MAX(image->trim.width, image->trim.height) >> reduction <= SIDE_WITHOUT_FURTHER_COPY)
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

uint64_t copy_bytes(wisp_rect cells, int32_t tile_side) {
    const int32_t width = cells.width + 2 * GRID * tiles_across(cells.width, tile_side);
    const int32_t height = cells.height + 2 * GRID * tiles_across(cells.height, tile_side);
    return bytes_with_mips((uint64_t)width * (uint64_t)height);
}

static int compare_keys(const void *a, const void *b) {
    const Hash first = ((const CopyLayout *)a)->key, second = ((const CopyLayout *)b)->key;
    if (first.high != second.high)
        return first.high < second.high ? -1 : 1;
    return (first.low > second.low) - (first.low < second.low);
}

uint64_t sprite_bytes(const Sprite *sprite, uint32_t halvings, int32_t tile_side) {
    const bool is_cutout = sprite->info.blend == WISP_BLEND_ALPHA_TEST;
    CopyLayout *all = malloc(sprite->images.count * MAX_COPIES * sizeof *all);
    uint64_t bytes = 0;
    size_t count = 0;
    for (size_t i = 0; i < sprite->images.count; i++) {
        CopyLayout copies[MAX_COPIES];
        const uint32_t needed =
            layout_copies(&sprite->images.items[i], is_cutout, halvings, copies);
        for (uint32_t k = 0; k < needed; k++) {
            bytes += copy_bytes(copies[k].cells, tile_side);
            if (all)
                all[count++] = copies[k];
        }
    }
    if (!all)
        return bytes; // an overestimate, which is safe
    qsort(all, count, sizeof *all, compare_keys);
    for (size_t i = 1; i < count; i++)
        if (hash_equal(all[i].key, all[i - 1].key))
            bytes -= copy_bytes(all[i].cells, tile_side);
    free(all);
    return bytes;
}
