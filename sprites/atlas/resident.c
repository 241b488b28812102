#include "sprites/atlas/resident.h"

#include <stdlib.h>

void resident_destroy(Resident *resident, Store *store) {
    for (uint32_t i = 0; i < resident->placement_count; i++)
        store_release(store, resident->placements[i].copy, resident->budgeted);
    free(resident->placements);
    free(resident->first);
    *resident = (Resident){0};
}

// Nothing is ever drawn outside the untrimmed image.
static Box drawn_box(const Image *image, wisp_rect texels, int32_t margin, float texel) {
    return (Box){
        MAX((float)(texels.x - margin) * texel, 0), MAX((float)(texels.y - margin) * texel, 0),
        MIN((float)(texels.x + texels.width + margin) * texel, (float)image->info.width),
        MIN((float)(texels.y + texels.height + margin) * texel, (float)image->info.height)};
}

static Placement place(const Image *image, const CopyLayout *layout, Copy *copy) {
    const float texel = (float)(1 << layout->reduction);
    return (Placement){
        .copy = copy,
        .texel = texel,
        .x = (float)layout->cells.x * texel,
        .y = (float)layout->cells.y * texel,
        .drawn[REACH_TEXEL] =
            drawn_box(image, reduce_rect(image->trim, layout->reduction), 0, texel),
        .drawn[REACH_MIP_TEXEL] = drawn_box(image, layout->cells, 0, texel),
        .drawn[REACH_SMOOTH] = drawn_box(image, layout->cells, GRID / 2, texel),
    };
}

static bool is_cutout(const Sprite *sprite) {
    return sprite->info.blend == WISP_BLEND_ALPHA_TEST;
}

static bool acquire_copies(Resident *resident, Store *store, const Sprite *sprite) {
    CopyLayout layouts[MAX_COPIES];
    const Image *images = sprite->images.items;
    size_t total = 0;
    for (size_t i = 0; i < sprite->images.count; i++)
        total += layout_copies(&images[i], is_cutout(sprite), resident->halvings, layouts);
    resident->placements = calloc(total + 1, sizeof(Placement));
    resident->first = calloc(sprite->images.count + 1, sizeof(uint32_t));
    if (!resident->placements || !resident->first)
        return false;

    for (size_t i = 0; i < sprite->images.count; i++) {
        const uint32_t count =
            layout_copies(&images[i], is_cutout(sprite), resident->halvings, layouts);
        for (uint32_t k = 0; k < count; k++) {
            Copy *copy = store_acquire(store, &layouts[k], resident->budgeted);
            if (!copy)
                return false;
            resident->placements[resident->placement_count++] =
                place(&images[i], &layouts[k], copy);
        }
        resident->first[i + 1] = resident->placement_count;
    }
    return true;
}

// The pixels are fetched only when a copy turns out to be new.
static bool write_image(const Resident *resident, Store *store, Asset *asset, const wisp_host *host,
                        size_t index) {
    const Image *image = &asset->sprite->images.items[index];
    CopyLayout layouts[MAX_COPIES];
    const uint32_t count =
        layout_copies(image, is_cutout(asset->sprite), resident->halvings, layouts);
    MipLevel level = mip_first(image, is_cutout(asset->sprite));
    bool written = true;
    for (uint32_t k = 0; written && k < count; k++) {
        Copy *copy = store_find(store, layouts[k].key);
        written = copy->is_written || ((image->pixels || asset_restore_pixels(asset, host)) &&
                                       store_write(store, copy, &layouts[k], &level));
    }
    mip_free(&level);
    return written;
}

bool resident_create(Resident *resident, Store *store, Asset *asset, const wisp_host *host,
                     uint32_t halvings) {
    *resident = (Resident){.halvings = halvings, .budgeted = !(asset->flags & WISP_LOAD_FULL_SIZE)};
    bool stored = acquire_copies(resident, store, asset->sprite) && store_make_room(store);
    for (size_t i = 0; stored && i < asset->sprite->images.count; i++)
        stored = write_image(resident, store, asset, host, i);
    if (!stored)
        resident_destroy(resident, store);
    return stored;
}
