#include "renderer/atlas/atlas.h"

#include <assert.h>
#include <stdlib.h>

static const double MIB = 1 << 20;

Atlas atlas_create(wisp_library *library, const struct GladGLContext *gl, int32_t page_side) {
    library_attach_renderer(library);
    return (Atlas){.library = library, .store = store_create(gl, page_side)};
}

void atlas_destroy(Atlas *atlas) {
    for (size_t i = 0; i < atlas->entries.count; i++)
        resident_destroy(&atlas->entries.items[i].resident, &atlas->store);
    pending_upload_destroy(&atlas->upload, &atlas->store);
    store_destroy(&atlas->store);
    free(atlas->entries.items);
    free(atlas->changed_slots.items);
    free(atlas->budget_entries.items);
    library_detach_renderer(atlas->library);
}

static bool has_seen_all_changes(const Atlas *atlas, MemoryBudget budget) {
    return atlas->revision == library_revision(atlas->library) &&
           atlas->budget.each == budget.each && atlas->budget.total == budget.total;
}

bool atlas_is_current(const Atlas *atlas, MemoryBudget budget) {
    return has_seen_all_changes(atlas, budget) && atlas->stale_count == 0;
}

// The list has room for every entry.
static void mark_changed(Atlas *atlas, size_t slot) {
    if (!atlas->entries.items[slot].is_changed)
        atlas->changed_slots.items[atlas->changed_slots.count++] = (uint32_t)slot;
    atlas->entries.items[slot].is_changed = true;
}

void atlas_forget_changes(Atlas *atlas) {
    while (atlas->changed_slots.count > 0)
        atlas->entries.items[atlas->changed_slots.items[--atlas->changed_slots.count]].is_changed =
            false;
}

static void cancel_upload(Atlas *atlas, size_t slot) {
    if (slot == atlas->upload_slot)
        pending_upload_destroy(&atlas->upload, &atlas->store);
}

// Marks the entry as stale if the library changed its slot. A reloaded sprite keeps its old version
// on the screen meanwhile.
static void update_entry(Atlas *atlas, size_t slot) {
    const LibrarySlot asset = library_slot(atlas->library, (uint32_t)slot);
    AtlasEntry *entry = &atlas->entries.items[slot];
    if (entry->revision != asset.revision || !asset.sprite)
        mark_changed(atlas, slot);
    if (entry->revision == asset.revision)
        return;
    cancel_upload(atlas, slot);
    if (!asset.sprite || entry->id != asset.handle.id) {
        resident_destroy(&entry->resident, &atlas->store);
        entry->halvings = 0;
    }
    entry->id = asset.handle.id;
    entry->revision = asset.revision;
    entry->is_stale = asset.sprite != NULL;
    atlas->budget_entries.items[slot] = (BudgetEntry){.sprite = asset.sprite,
                                                      .tile_side = atlas->store.tile_side,
                                                      .is_exempt = asset.is_full_size};
}

static void log_new_size(const Atlas *atlas, const LibrarySlot *asset, BudgetEntry *budget_entry,
                         uint32_t before) {
    wisp_rect largest = {0};
    for (size_t i = 0; i < asset->sprite->images.count; i++) {
        largest.width = MAX(largest.width, asset->sprite->images.items[i].info.width);
        largest.height = MAX(largest.height, asset->sprite->images.items[i].info.height);
    }
    const wisp_rect from = reduce_rect(largest, before),
                    to = reduce_rect(largest, budget_entry->halvings);
    host_log(library_host(atlas->library), WISP_LOG_INFO,
             "%s: %s from %dx%d to %dx%d (%.2f to %.2f MiB)", asset->name,
             budget_entry->halvings > before ? "reduced to fit memory" : "restored", from.width,
             from.height, to.width, to.height,
             (double)budget_entry_bytes(budget_entry, before) / MIB,
             (double)budget_entry_bytes(budget_entry, budget_entry->halvings) / MIB);
}

// Marks the entry as stale if the memory budget changed its resolution. An unlimited sync frees the
// old images before it uploads any new ones, so that it needs no more pages than its result does.
static void apply_halvings(Atlas *atlas, size_t slot, bool is_at_once) {
    AtlasEntry *entry = &atlas->entries.items[slot];
    const uint32_t halvings = atlas->budget_entries.items[slot].halvings;
    if (atlas->upload.resident.halvings != halvings)
        cancel_upload(atlas, slot);
    if (!entry->resident.sprite || entry->resident.halvings == halvings)
        return;
    entry->is_stale = true;
    mark_changed(atlas, slot);
    if (is_at_once)
        resident_destroy(&entry->resident, &atlas->store);
}

// Finds every entry that needs an upload. Returns false if memory runs out.
static bool update_entries(Atlas *atlas, MemoryBudget budget, bool is_at_once) {
    const size_t count = library_slot_count(atlas->library);
    const bool has_room = ARRAY_RESERVE(atlas->entries, count) &&
                          ARRAY_RESERVE(atlas->budget_entries, count) &&
                          ARRAY_RESERVE(atlas->changed_slots, count);
    while (has_room && atlas->entries.count < count) {
        atlas->entries.items[atlas->entries.count++] = (AtlasEntry){0};
        atlas->budget_entries.items[atlas->budget_entries.count++] = (BudgetEntry){0};
    }
    for (size_t i = 0; i < atlas->entries.count; i++)
        update_entry(atlas, i);
    atlas->is_over_budget =
        !budget_fit(budget, atlas->budget_entries.items, atlas->budget_entries.count);
    atlas->stale_count = atlas->store.expected_bytes = 0;
    for (size_t i = 0; i < atlas->entries.count; i++) {
        apply_halvings(atlas, i, is_at_once);
        BudgetEntry *budget_entry = &atlas->budget_entries.items[i];
        atlas->stale_count += atlas->entries.items[i].is_stale;
        atlas->store.expected_bytes +=
            budget_entry->sprite ? budget_entry_bytes(budget_entry, budget_entry->halvings) : 0;
    }
    if (has_room) {
        atlas->revision = library_revision(atlas->library);
        atlas->budget = budget;
    }
    return has_room;
}

static UploadStatus continue_upload(Atlas *atlas, size_t slot, UploadBudget *upload_budget) {
    const LibrarySlot asset = library_slot(atlas->library, (uint32_t)slot);
    PendingUpload *upload = &atlas->upload;
    atlas->upload_slot = slot;
    if (!upload->resident.sprite &&
        !pending_upload_begin(upload, &atlas->store, &asset,
                              atlas->budget_entries.items[slot].halvings))
        return UPLOAD_FAILED;
    const UploadStatus status = pending_upload_continue(upload, &atlas->store, atlas->library,
                                                        (uint32_t)slot, upload_budget);
    if (status == UPLOAD_PAUSED)
        return status;
    // The old version is released only now, so that the images which it shares with the new one are
    // not uploaded again.
    ResidentSprite *resident = &atlas->entries.items[slot].resident;
    resident_destroy(resident, &atlas->store);
    if (status == UPLOAD_DONE) {
        *resident = upload->resident;
        upload->resident = (ResidentSprite){0};
    }
    pending_upload_destroy(upload, &atlas->store);
    return status;
}

// Uploads a stale sprite. If the driver has no memory for it, it is halved until it fits.
static UploadStatus upload_sprite(Atlas *atlas, size_t slot, UploadBudget *upload_budget) {
    const LibrarySlot asset = library_slot(atlas->library, (uint32_t)slot);
    AtlasEntry *entry = &atlas->entries.items[slot];
    BudgetEntry *budget_entry = &atlas->budget_entries.items[slot];
    UploadStatus status = continue_upload(atlas, slot, upload_budget);
    while (status == UPLOAD_FAILED && budget_entry->halvings < MAX_HALVINGS) {
        budget_entry->min_halvings = ++budget_entry->halvings;
        status = continue_upload(atlas, slot, upload_budget);
    }
    if (status == UPLOAD_PAUSED)
        return status;
    assert(entry->is_stale && atlas->stale_count > 0);
    entry->is_stale = false;
    mark_changed(atlas, slot);
    atlas->stale_count--;
    library_release_pixels(atlas->library, (uint32_t)slot);
    if (status == UPLOAD_FAILED)
        host_log(library_host(atlas->library), WISP_LOG_ERROR, "%s: out of texture memory",
                 asset.name);
    else if (budget_entry->halvings != entry->halvings)
        log_new_size(atlas, &asset, budget_entry, entry->halvings);
    entry->halvings = budget_entry->halvings;
    return status;
}

static void update_feature_flags(Atlas *atlas) {
    atlas->has_casters = atlas->has_lights = atlas->has_skins = false;
    for (size_t i = 0; i < atlas->entries.count; i++) {
        const Sprite *drawn = atlas->entries.items[i].resident.sprite;
        const Sprite *loaded = atlas->budget_entries.items[i].sprite;
        atlas->has_casters |= drawn && drawn->info.shadow;
        atlas->has_lights |= drawn && drawn->info.light.radius > 0;
        atlas->has_skins |= loaded && loaded->skins.count > 0;
    }
}

bool atlas_sync(Atlas *atlas, MemoryBudget budget, UploadBudget *upload_budget) {
    const bool is_at_once = *upload_budget == UNLIMITED_UPLOAD;
    bool stored_all = (!is_at_once && has_seen_all_changes(atlas, budget)) ||
                      update_entries(atlas, budget, is_at_once);
    size_t slot = atlas->upload.resident.sprite ? atlas->upload_slot : 0;
    for (UploadStatus status = UPLOAD_DONE; atlas->stale_count > 0 && status != UPLOAD_PAUSED;) {
        while (!atlas->entries.items[slot].is_stale)
            slot = (slot + 1) % atlas->entries.count;
        status = upload_sprite(atlas, slot, upload_budget);
        stored_all &= status != UPLOAD_FAILED;
    }
    update_feature_flags(atlas);
    return stored_all;
}
