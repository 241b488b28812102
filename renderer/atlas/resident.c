#include "renderer/atlas/resident.h"

#include <stdlib.h>

void resident_destroy(Resident *resident, Store *store) {
    for (uint32_t i = 0; i < resident->placement_count; i++)
        store_release(store, resident->placements[i].copy, resident->budgeted);
    sprite_destroy(resident->sprite);
    free(resident->placements);
    free(resident->first);
    *resident = (Resident){0};
}

void arrival_destroy(Arrival *arrival, Store *store) {
    resident_destroy(&arrival->resident, store);
    mip_free(&arrival->level);
    *arrival = (Arrival){0};
}

static bool is_cutout(const Sprite *sprite) {
    return sprite->info.blend == WISP_BLEND_ALPHA_TEST;
}

// The image whose texels this one shows.
static const Image *stored_image(const Sprite *sprite, size_t index) {
    const Image *image = &sprite->images.items[index];
    return image->mirror_of ? &sprite->images.items[image->mirror_of - 1] : image;
}

static uint32_t layouts_of(const Resident *resident, size_t index, CopyLayout layouts[MAX_COPIES]) {
    return layout_copies(stored_image(resident->sprite, index), is_cutout(resident->sprite),
                         resident->halvings, layouts);
}

static bool acquire_copies(Resident *resident, Store *store) {
    CopyLayout layouts[MAX_COPIES];
    const size_t image_count = resident->sprite->images.count;
    size_t total = 0;
    for (size_t i = 0; i < image_count; i++)
        total += layouts_of(resident, i, layouts);
    resident->placements = calloc(total + 1, sizeof(Placement));
    resident->first = calloc(image_count + 1, sizeof(uint32_t));
    if (!resident->placements || !resident->first)
        return false;

    for (size_t i = 0; i < image_count; i++) {
        const uint32_t count = layouts_of(resident, i, layouts);
        for (uint32_t k = 0; k < count; k++) {
            Copy *copy = store_acquire(store, &layouts[k], resident->budgeted);
            if (!copy)
                return false;
            resident->placements[resident->placement_count++].copy = copy;
        }
        resident->first[i + 1] = resident->placement_count;
    }
    return true;
}

bool arrival_begin(Arrival *arrival, Store *store, const LibrarySlot *asset, uint32_t halvings) {
    *arrival = (Arrival){.resident = {.sprite = sprite_retain(asset->sprite),
                                      .halvings = halvings,
                                      .budgeted = !asset->is_full_size}};
    const bool acquired = acquire_copies(&arrival->resident, store);
    if (!acquired)
        arrival_destroy(arrival, store);
    return acquired;
}

// Its copy must be written.
static void place(Placement *placement, const Store *store, const Image *image,
                  const CopyLayout *layout) {
    const Copy *copy = placement->copy;
    const float texel = (float)(1 << layout->reduction), per_texel = 1 / (float)store->pages.side;
    const float left = (float)layout->cells.x * texel, top = (float)layout->cells.y * texel;
    const float x = left - (float)(image->mirror_of ? image->info.width - image->info.origin[0]
                                                    : image->info.origin[0]);
    const float y = top - (float)image->info.origin[1];
    const Slot slot = copy->tiles[0];
    *placement = (Placement){placement->copy,
                             texel,
                             x,
                             y,
                             image->mirror_of > 0,
                             copy->columns * copy->rows > 1,
                             slot.page,
                             .to_page = {per_texel / texel, per_texel / texel,
                                         ((float)(slot.x + GRID) - x / texel) * per_texel,
                                         ((float)(slot.y + GRID) - y / texel) * per_texel}};
    // Nothing is ever drawn outside the untrimmed image.
    const Box canvas =
        box_moved((Box){0, 0, (float)image->info.width, (float)image->info.height}, -left, -top);
    for (int smooth = 0; smooth < 2; smooth++) {
        for (int level = 0; level < MIP_LEVELS; level++) {
            Outline *outline = &placement->outlines[smooth][level];
            *outline = outline_of(&copy->hulls[level], (float)(smooth << level) / 2, texel, canvas);
            outline->box = box_moved(outline->box, x, y);
        }
    }
}

// The pixels are fetched only when a copy turns out to be new.
static Progress write_image(Arrival *arrival, Store *store, wisp_library *library, uint32_t slot,
                            Allowance *allowance) {
    const Resident *resident = &arrival->resident;
    const Image *image = stored_image(resident->sprite, arrival->image);
    const uint32_t first = resident->first[arrival->image];
    CopyLayout layouts[MAX_COPIES];
    const uint32_t count = layouts_of(resident, arrival->image, layouts);
    if (!arrival->level.image)
        arrival->level = mip_first(image, is_cutout(resident->sprite));
    for (; arrival->placement < first + count; arrival->placement++) {
        Placement *placement = &resident->placements[arrival->placement];
        const CopyLayout *layout = &layouts[arrival->placement - first];
        if (!placement->copy->is_written) {
            const Progress progress = image->pixels || library_acquire_pixels(library, slot)
                                          ? store_write(store, placement->copy, layout,
                                                        &arrival->level, &arrival->mark, allowance)
                                          : PROGRESS_FAILED;
            if (progress != PROGRESS_DONE)
                return progress;
        }
        place(placement, store, &resident->sprite->images.items[arrival->image], layout);
        arrival->mark = (WriteMark){0};
    }
    mip_free(&arrival->level);
    return PROGRESS_DONE;
}

Progress arrival_continue(Arrival *arrival, Store *store, wisp_library *library, uint32_t slot,
                          Allowance *allowance) {
    Progress progress = store_make_room(store, allowance);
    gl_take_errors(store->pages.gl);
    while (progress == PROGRESS_DONE && arrival->image < arrival->resident.sprite->images.count) {
        progress = write_image(arrival, store, library, slot, allowance);
        arrival->image += progress == PROGRESS_DONE;
    }
    // A driver may find only at the first write that it has no room.
    return gl_take_errors(store->pages.gl) ? PROGRESS_FAILED : progress;
}
