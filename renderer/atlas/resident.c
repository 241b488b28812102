#include "renderer/atlas/resident.h"

#include "common/allocator.h"

void resident_destroy(ResidentSprite *resident, ImageStore *store) {
    for (uint32_t i = 0; i < resident->placement_count; i++)
        store_release(store, resident->placements[i].atlas_image, resident->budgeted);
    sprite_release(resident->sprite);
    memory_free(resident->placements);
    memory_free(resident->first);
    *resident = (ResidentSprite){0};
}

// A mirror image shows the texels of the image that it mirrors.
static uint32_t layouts_of(const ImageStore *store, const Sprite *sprite, size_t index,
                           Quality quality, AtlasImageLayout layouts[MAX_LODS]) {
    const uint32_t mirror_of = shown_image(sprite, index)->mirror_of;
    const size_t first = index < sprite->images.count ? 0 : sprite->images.count;
    return layout_lods(sprite, mirror_of ? first + mirror_of - 1 : index,
                       (LayoutRules){quality, store->pages.side}, layouts);
}

bool resident_is_stored(const ImageStore *store, const Sprite *sprite, Quality quality) {
    for (size_t i = 0; i < stored_image_count(sprite); i++) {
        AtlasImageLayout layouts[MAX_LODS];
        for (uint32_t k = layouts_of(store, sprite, i, quality, layouts); k-- > 0;) {
            const AtlasImage *image = store_find(store, layouts[k].key);
            if (!image || !image->is_written)
                return false;
        }
    }
    return true;
}

void resident_relocate(ResidentSprite *resident, const ImageStore *store) {
    const float per_texel = 1 / (float)store->pages.side;
    for (uint32_t i = 0; i < resident->placement_count; i++) {
        ImagePlacement *placement = &resident->placements[i];
        const AtlasSlot slot = placement->atlas_image->tiles[0];
        const float texel = placement->texel;
        placement->page = slot.page;
        placement->to_page[0] = placement->to_page[1] = per_texel / texel;
        placement->to_page[2] = ((float)(slot.x + ATLAS_GRID) - placement->x / texel) * per_texel;
        placement->to_page[3] = ((float)(slot.y + ATLAS_GRID) - placement->y / texel) * per_texel;
    }
}

// Fills in all that does not depend on where the slots lie.
static void fill_placement(ImagePlacement *placement, AtlasImage *atlas_image, const Image *image,
                           const AtlasImageLayout *layout) {
    const float texel = (float)(1 << layout->reduction);
    const float left = (float)layout->rect.x * texel, top = (float)layout->rect.y * texel;
    const float x = left - (float)(image->mirror_of ? image->info.width - image->info.origin[0]
                                                    : image->info.origin[0]);
    const float y = top - (float)image->info.origin[1];
    *placement = (ImagePlacement){.atlas_image = atlas_image,
                                  .texel = texel,
                                  .x = x,
                                  .y = y,
                                  .is_mirror = image->mirror_of > 0,
                                  .is_tiled = atlas_image->columns * atlas_image->rows > 1};
    // Nothing is ever drawn outside the untrimmed image.
    const Box2 canvas = box_translated(
        (Box2){0, 0, (float)image->info.width, (float)image->info.height}, -left, -top);
    for (int smooth = 0; smooth < 2; smooth++) {
        for (int level = 0; level < MIP_LEVELS; level++) {
            Outline *outline = &placement->outlines[smooth][level];
            *outline = outline_of(&atlas_image->bounds.levels[level], (float)(smooth << level) / 2,
                                  texel, canvas);
            outline->box = box_translated(outline->box, x, y);
        }
    }
}

bool resident_create(ResidentSprite *resident, ImageStore *store, Sprite *sprite, Quality quality,
                     bool budgeted) {
    AtlasImageLayout layouts[MAX_LODS];
    size_t total = 0;
    for (size_t i = 0; i < stored_image_count(sprite); i++)
        total += layouts_of(store, sprite, i, quality, layouts);
    ImagePlacement *placements = memory_zeroed(total + 1, sizeof *placements);
    uint32_t *first = memory_zeroed(stored_image_count(sprite) + 1, sizeof *first);
    if (!placements || !first) {
        memory_free(placements);
        memory_free(first);
        return false;
    }
    *resident = (ResidentSprite){.sprite = sprite_retain(sprite),
                                 .placements = placements,
                                 .first = first,
                                 .halvings = quality.halvings,
                                 .is_compressed = quality.is_compressed,
                                 .budgeted = budgeted};
    for (size_t i = 0; i < stored_image_count(sprite); i++) {
        const uint32_t count = layouts_of(store, sprite, i, quality, layouts);
        for (uint32_t k = 0; k < count; k++) {
            AtlasImage *atlas_image = store_find(store, layouts[k].key);
            store_retain(store, atlas_image, budgeted);
            fill_placement(&resident->placements[resident->placement_count++], atlas_image,
                           shown_image(sprite, i), &layouts[k]);
        }
        resident->first[i + 1] = resident->placement_count;
    }
    resident_relocate(resident, store);
    return true;
}
