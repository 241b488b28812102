// A sprite's named rectangles.
#include "sprites/data/sprite.h"

#include <stdlib.h>
#include <string.h>

bool may_try_region(size_t *tried, Report *report) {
    if (++*tried > MAX_REGIONS)
        report_warn(report, "\"regions\" past the limit of %d are left out", MAX_REGIONS);
    return *tried <= MAX_REGIONS;
}

bool sprite_holds(const Sprite *sprite, wisp_rect rect) {
    for (size_t i = 0; i < sprite->images.count; i++)
        if (image_holds(&sprite->images.items[i], rect))
            return true;
    return false;
}

// Where the name is in region_order, or where it would go.
static size_t rank_of(const Sprite *sprite, const char *name) {
    size_t low = 0, high = sprite->region_order.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (strcmp(sprite->regions.items[sprite->region_order.items[middle]].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

wisp_region_info *sprite_find_region(const Sprite *sprite, const char *name) {
    const size_t rank = rank_of(sprite, name);
    if (rank == sprite->region_order.count)
        return NULL;
    wisp_region_info *region = &sprite->regions.items[sprite->region_order.items[rank]];
    return strcmp(region->name, name) == 0 ? region : NULL;
}

bool sprite_set_region(Sprite *sprite, const char *name, wisp_rect rect, Report *report) {
    const size_t count = sprite->regions.count;
    wisp_region_info *known = sprite_find_region(sprite, name);
    if (known)
        known->rect = rect;
    if (known || !may_try_region(&(size_t){count}, report))
        return true;
    char *copy = text_copy(name);
    if (!copy || !ARRAY_RESERVE(sprite->region_order, count + 1) ||
        !ARRAY_PUSH(sprite->regions, (wisp_region_info){copy, rect})) {
        free(copy);
        return report_no_memory(report);
    }
    const size_t rank = rank_of(sprite, name);
    uint16_t *place = sprite->region_order.items + rank;
    memmove(place + 1, place, (count - rank) * sizeof *place);
    *place = (uint16_t)count;
    sprite->region_order.count++;
    return true;
}
