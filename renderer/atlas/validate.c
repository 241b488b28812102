#include "renderer/atlas/validate.h"

#include "common/allocator.h"

#include <assert.h>
#include <stdlib.h>

#ifdef NDEBUG

void atlas_validate(Atlas *atlas) {
    (void)atlas;
}

#else

static uint64_t slot_order(const AtlasSlot *slot) {
    return (uint64_t)slot->page << 32 | (uint64_t)slot->y << 16 | slot->x;
}

static int compare_slots(const void *a, const void *b) {
    return (slot_order(a) > slot_order(b)) - (slot_order(a) < slot_order(b));
}

// Slots lie on shelves. In reading order, each must therefore start to the right of the one before
// it, or below every earlier slot of its page.
static void validate_no_overlap(AtlasSlot *slots, size_t count) {
    qsort(slots, count, sizeof *slots, compare_slots);
    int32_t bottom = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || slots[i].page != slots[i - 1].page)
            bottom = 0;
        else if (slots[i].y == slots[i - 1].y)
            assert(slots[i].x >= slots[i - 1].x + slots[i - 1].width);
        else
            assert(slots[i].y >= bottom);
        bottom = MAX(bottom, slots[i].y + slots[i].height);
    }
}

static void validate_store(const ImageStore *store) {
    assert(store->index.links.count == store->images.count);
    ARRAY(AtlasSlot) slots = {0};
    bool has_memory = true;
    uint64_t budgeted_bytes = 0, used_bytes[2] = {0};
    for (size_t i = 0; i < store->images.count; i++) {
        const AtlasImage *image = store->images.items[i];
        assert(index_find(&store->index, image->key) == i);
        assert(image->references > 0 && image->budgeted_references <= image->references);
        const PageArray *pages = image->is_compressed ? &store->compressed_pages : &store->pages;
        uint64_t bytes = 0;
        for (int32_t tile = 0; tile < image->columns * image->rows; tile++) {
            AtlasSlot slot = image->tiles[tile];
            has_memory = has_memory && ARRAY_PUSH(slots, slot);
            assert(!(slot.page & PAGE_COMPRESSED) == !image->is_compressed);
            slot.page &= PAGE_LAYER_MASK;
            assert(packer_is_allocated(&pages->packer, slot));
            assert(!image->is_written || slot.page < pages->layers);
            bytes += bytes_with_mips((uint64_t)slot.width * slot.height, image->is_compressed);
        }
        assert(image->bytes == bytes);
        budgeted_bytes += image->budgeted_references > 0 ? bytes : 0;
        used_bytes[image->is_compressed] += bytes;
    }
    assert(store->pages.used_bytes == used_bytes[0]);
    assert(store->compressed_pages.used_bytes == used_bytes[1]);
    assert(store->budgeted_bytes == budgeted_bytes);
    if (slots.count > 0) // If memory ran out, the slots that were gathered are still checked.
        validate_no_overlap(slots.items, slots.count);
    memory_free(slots.items);
}

static void add_to_references(const ResidentSprite *resident, int32_t change) {
    for (uint32_t i = 0; i < resident->placement_count; i++) {
        AtlasImage *image = resident->placements[i].atlas_image;
        image->references += (uint32_t)change;
        image->budgeted_references += resident->budgeted ? (uint32_t)change : 0;
    }
}

static void add_for_each_holder(Atlas *atlas, int32_t change) {
    for (size_t i = 0; i < atlas->upload.images.count; i++)
        atlas->upload.images.items[i]->references += (uint32_t)change;
    for (size_t i = 0; i < atlas->fit.repack.tiles.count; i++)
        atlas->fit.repack.tiles.items[i].image->references += (uint32_t)change;
    for (size_t i = 0; i < atlas->entries.count; i++)
        add_to_references(&atlas->entries.items[i].resident, change);
}

// Subtracting one for each holder must bring every count to zero. They are then added back.
static void validate_references(Atlas *atlas) {
    add_for_each_holder(atlas, -1);
    for (size_t i = 0; i < atlas->store.images.count; i++) {
        const AtlasImage *image = atlas->store.images.items[i];
        assert(image->references == 0 && image->budgeted_references == 0);
    }
    add_for_each_holder(atlas, 1);
}

static void validate_entries(const Atlas *atlas) {
    size_t stale_count = 0, job_count = 0;
    uint64_t planned_bytes = 0;
    for (size_t i = 0; i < atlas->entries.count; i++) {
        const AtlasEntry *entry = &atlas->entries.items[i];
        const BudgetEntry *wanted = &atlas->plan.entries.items[i];
        const ResidentSprite *resident = &entry->resident;
        stale_count += entry->is_stale;
        job_count += entry->job != NULL;
        planned_bytes += wanted->bytes;
        assert(entry->is_stale ? wanted->sprite != NULL : !entry->job);
        if (resident->sprite && !entry->is_stale)
            assert(resident->sprite == wanted->sprite &&
                   quality_equal(resident_quality(resident), wanted->quality));
        for (uint32_t k = 0; k < resident->placement_count; k++) {
            const ImagePlacement *placement = &resident->placements[k];
            assert(placement->atlas_image->is_written);
            assert(placement->page == placement->atlas_image->tiles[0].page);
        }
    }
    assert(atlas->stale_count == stale_count && atlas->job_count == job_count);
    assert(atlas->plan.budgeted_bytes + atlas->plan.exempt_bytes == planned_bytes);
}

void atlas_validate(Atlas *atlas) {
    validate_store(&atlas->store);
    validate_references(atlas);
    validate_entries(atlas);
}

#endif
