#include "renderer/atlas/atlas_sync.h"

#include "renderer/atlas/schedule.h"
#include "sprites/library/skins.h"

static MemoryBudget memory_budget_of(const Atlas *atlas, const wisp_options *options) {
    // Compression saves nothing under a total that does not pay for the second array's first page.
    const bool saves_nothing = options->sprite_compression == WISP_COMPRESS_TO_FIT &&
                               CAP_ALLOWANCE * (double)options->sprite_memory_total <
                                   (double)page_bytes(&atlas->store.compressed_pages);
    const bool compresses = store_can_compress(&atlas->store) && !saves_nothing;
    return (MemoryBudget){options->sprite_memory, options->sprite_memory_total,
                          compresses ? options->sprite_compression : WISP_COMPRESS_NEVER};
}

static bool has_budget(const Atlas *atlas, MemoryBudget budget) {
    const MemoryBudget *known = &atlas->plan.budget;
    return known->each == budget.each && known->total == budget.total &&
           known->compression == budget.compression;
}

void atlas_poll(Atlas *atlas, bool waits) {
    texel_jobs_reap(&atlas->retired_jobs, atlas->library, false);
    library_poll_skins(atlas->library, waits);
}

bool atlas_is_current(const Atlas *atlas, const wisp_options *options) {
    return atlas->is_settled && atlas->revision == library_revision(atlas->library) &&
           atlas->fit.spare_bytes == options->spare_bytes &&
           has_budget(atlas, memory_budget_of(atlas, options));
}

// The total is lowered if the pages are over their cap even when they are packed anew. Returns
// false if they are not, or if no lower total can help.
static bool lower_total(Atlas *atlas) {
    const ImageStore *store = &atlas->store;
    const uint64_t planned = atlas->plan.budgeted_bytes;
    const double share = page_fit_cap(&atlas->fit) / (double)store_allocated_bytes(store);
    const bool is_packed = store->pages.layers == store->pages.packer.pages.count &&
                           store->pages.changed_bytes + store->compressed_pages.changed_bytes == 0;
    if (share >= 1 || !is_packed || planned > atlas->total_bytes ||
        planned < atlas->plan.exempt_bytes ||
        MAX(store->pages.layers, store->compressed_pages.layers) <= 1)
        return false;
    atlas->total_bytes = (uint64_t)((double)planned * MIN(share, 0.95));
    atlas->unloaded_bytes = 0;
    return true;
}

bool atlas_sync(Atlas *atlas, const wisp_options *options, UploadBudget *upload_budget) {
    const MemoryBudget budget = memory_budget_of(atlas, options);
    atlas->is_at_once = *upload_budget == UNLIMITED_UPLOAD;
    atlas->allocator.may_defer = !atlas->is_at_once;
    texture_allocator_continue(&atlas->allocator);
    atlas->fit.spare_bytes = options->spare_bytes;
    // The plan borrows the library's sprites, so it cannot be used until it has the present ones.
    atlas->stored_all = atlas_read_library(atlas);
    if (!atlas->stored_all)
        return false;
    // The sprites that packed badly may be gone by the time that a quarter of the total is.
    if (!has_budget(atlas, budget) || atlas->unloaded_bytes > budget.total / 4)
        atlas->total_bytes = budget.total;
    budget_set_limits(&atlas->plan, budget);
    do {
        page_fit_continue_repack(&atlas->fit, upload_budget);
        atlas_follow_repack(atlas);
        schedule_run(atlas, upload_budget);
        atlas->is_settled = atlas->stale_count == 0 &&
                            page_fit_shrink(&atlas->fit, upload_budget) &&
                            texture_allocator_abandon(&atlas->allocator);
        atlas_follow_repack(atlas);
    } while (atlas->is_settled && lower_total(atlas));
    texel_jobs_reap(&atlas->retired_jobs, atlas->library, false);
    return atlas->stored_all;
}
