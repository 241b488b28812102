#include "renderer/atlas/atlas.h"

#include "common/allocator.h"
#include "renderer/atlas/quality_log.h"

#include <assert.h>

void atlas_create(Atlas *atlas, const wisp_renderer_desc *desc, const struct GladGLContext *gl) {
    library_attach_renderer(desc->library);
    *atlas = (Atlas){.library = desc->library,
                     .allocator = {gl_driver_probe(gl, desc), .host = library_host(desc->library)},
                     .fit = {.store = &atlas->store, .plan = &atlas->plan}};
    atlas->store = store_create(&atlas->allocator, (int32_t)MIN(desc->page_side, MAX_SIDE));
    atlas->plan.page_side = atlas->store.pages.side;
}

void atlas_destroy(Atlas *atlas) {
    atlas->allocator.may_defer = false;
    texture_allocator_abandon(&atlas->allocator);
    for (uint32_t slot = 0; slot < atlas->entries.count; slot++) {
        atlas_end_job(atlas, slot, true);
        resident_destroy(&atlas->entries.items[slot].resident, &atlas->store);
    }
    texel_jobs_reap(&atlas->retired_jobs, atlas->library, true);
    repack_end(&atlas->fit.repack, &atlas->store);
    store_destroy(&atlas->store);
    budget_free(&atlas->plan);
    memory_free(atlas->entries.items);
    memory_free(atlas->changed_slots.items);
    library_detach_renderer(atlas->library);
}

static void count_features(Atlas *atlas, uint32_t slot) {
    AtlasEntry *entry = &atlas->entries.items[slot];
    const Sprite *drawn = entry->resident.sprite, *loaded = atlas->plan.entries.items[slot].sprite;
    const bool features[] = {[ENTRY_CASTS] =
                                 drawn && (drawn->info.shadow || drawn->info.contact_shadow),
                             [ENTRY_LIGHTS] = drawn && drawn->info.light.radius > 0,
                             [ENTRY_HAS_SKINS] = loaded && loaded->skins.count > 0};
    for (int i = 0; i < ENTRY_FEATURE_COUNT; i++) {
        atlas->feature_counts[i] += (size_t)features[i] - entry->features[i];
        entry->features[i] = features[i];
    }
    atlas->has_casters = atlas->feature_counts[ENTRY_CASTS] > 0;
    atlas->has_lights = atlas->feature_counts[ENTRY_LIGHTS] > 0;
    atlas->has_skins = atlas->feature_counts[ENTRY_HAS_SKINS] > 0;
}

// The list has room for every entry.
static void mark_changed(Atlas *atlas, uint32_t slot) {
    if (!atlas->entries.items[slot].is_changed)
        atlas->changed_slots.items[atlas->changed_slots.count++] = slot;
    atlas->entries.items[slot].is_changed = true;
    count_features(atlas, slot);
}

void atlas_forget_changes(Atlas *atlas) {
    for (size_t i = 0; i < atlas->changed_slots.count; i++)
        atlas->entries.items[atlas->changed_slots.items[i]].is_changed = false;
    atlas->changed_slots.count = 0;
}

static void set_stale(Atlas *atlas, AtlasEntry *entry, bool is_stale) {
    atlas->stale_count += (size_t)is_stale - entry->is_stale;
    entry->is_stale = is_stale;
}

void atlas_end_job(Atlas *atlas, uint32_t slot, bool keeps_pixels) {
    TexelJob *job = atlas->entries.items[slot].job;
    if (!job)
        return;
    if (atlas->upload.job == job)
        pending_upload_destroy(&atlas->upload, &atlas->store);
    size_t position = 0;
    while (atlas->jobs[position] != job)
        position++;
    array_close_gap((void *)atlas->jobs, &atlas->job_count, position, sizeof(TexelJob *));
    atlas->entries.items[slot].job = NULL;
    texel_job_retire(job, &atlas->retired_jobs, atlas->library, keeps_pixels);
}

// A reloaded sprite keeps its old version on the screen until the new one is uploaded.
static void read_slot(Atlas *atlas, uint32_t slot) {
    const LibrarySlot asset = library_slot(atlas->library, slot);
    AtlasEntry *entry = &atlas->entries.items[slot];
    if (!asset.sprite || entry->id != asset.handle.id) {
        atlas->unloaded_bytes += atlas->plan.entries.items[slot].bytes;
        resident_destroy(&entry->resident, &atlas->store);
        entry->logged = (Quality){0};
        entry->texel_key = (Hash){0};
    }
    entry->id = asset.handle.id;
    entry->revision = asset.revision;
    entry->has_failed = false;
    atlas->loading_skin_count -= entry->is_loading_skin;
    entry->is_loading_skin = asset.is_loading && asset.is_skin;
    atlas->loading_skin_count += entry->is_loading_skin;
    budget_set_sprite(&atlas->plan, slot, asset.sprite, asset.is_full_size);
    mark_changed(atlas, slot);
}

bool atlas_read_library(Atlas *atlas) {
    const size_t count = library_slot_count(atlas->library);
    if (!ARRAY_RESERVE(atlas->entries, count) || !ARRAY_RESERVE(atlas->changed_slots, count) ||
        !budget_reserve(&atlas->plan, count))
        return false;
    while (atlas->entries.count < count)
        atlas->entries.items[atlas->entries.count++] = (AtlasEntry){0};
    for (uint32_t slot = library_first_change(atlas->library, atlas->revision); slot != NO_SLOT;
         slot = library_next_change(atlas->library, slot))
        read_slot(atlas, slot);
    atlas->revision = library_revision(atlas->library);
    return true;
}

static WaitReason wait_reason(const Atlas *atlas, uint32_t slot) {
    const BudgetEntry *wanted = &atlas->plan.entries.items[slot];
    if (budget_needs_measurement(&atlas->plan, slot))
        return WAIT_MEASUREMENT;
    const bool is_new = !hash_equal(wanted->texel_key, atlas->entries.items[slot].texel_key);
    return is_new && wanted->step == 0 ? WAIT_NEW_PIXELS : WAIT_REFIT;
}

static void enqueue(Atlas *atlas, uint32_t slot) {
    const WaitReason reason = wait_reason(atlas, slot);
    AtlasEntry *entries = atlas->entries.items;
    WaitQueue *queue = &atlas->queues[reason];
    if (entries[slot].is_waiting[reason])
        return;
    entries[slot].is_waiting[reason] = true;
    entries[slot].next_waiting[reason] = 0;
    *(queue->first ? &entries[queue->last - 1].next_waiting[reason] : &queue->first) = slot + 1;
    queue->last = slot + 1;
}

bool atlas_first_waiting(Atlas *atlas, WaitReason reason, uint32_t *slot) {
    for (WaitQueue *queue = &atlas->queues[reason]; queue->first;) {
        *slot = queue->first - 1;
        AtlasEntry *entry = &atlas->entries.items[*slot];
        if (entry->is_stale && !entry->job && wait_reason(atlas, *slot) == reason)
            return true;
        entry->is_waiting[reason] = false;
        queue->first = entry->next_waiting[reason];
    }
    return false;
}

bool atlas_install_if_stored(Atlas *atlas, uint32_t slot) {
    const BudgetEntry *wanted = &atlas->plan.entries.items[slot];
    AtlasEntry *entry = &atlas->entries.items[slot];
    ResidentSprite created;
    if (budget_needs_measurement(&atlas->plan, slot) ||
        !resident_is_stored(&atlas->store, wanted->sprite, wanted->quality) ||
        !resident_create(&created, &atlas->store, wanted->sprite, wanted->quality,
                         !wanted->is_exempt))
        return false;
    resident_destroy(&entry->resident, &atlas->store);
    entry->resident = created;
    entry->texel_key = wanted->texel_key;
    set_stale(atlas, entry, false);
    atlas_end_job(atlas, slot, false);
    library_release_pixels(atlas->library, slot);
    log_quality(atlas->library, &atlas->plan, slot, entry->logged);
    entry->logged = wanted->quality;
    mark_changed(atlas, slot);
    return true;
}

void atlas_lack_memory(Atlas *atlas, uint32_t slot) {
    AtlasEntry *entry = &atlas->entries.items[slot];
    atlas_end_job(atlas, slot, true);
    resident_destroy(&entry->resident, &atlas->store);
    mark_changed(atlas, slot);
    if (budget_force_lower(&atlas->plan, slot))
        return;
    entry->has_failed = true;
    atlas->stored_all = false;
    set_stale(atlas, entry, false);
    library_release_pixels(atlas->library, slot);
    host_log(library_host(atlas->library), WISP_LOG_ERROR, "%s: out of texture memory",
             library_slot(atlas->library, slot).name);
}

// A job depends only on the pixels, so it outlasts a change of any other setting.
static bool is_job_wanted(const Atlas *atlas, const TexelRequest *request) {
    const BudgetEntry *wanted = &atlas->plan.entries.items[request->slot];
    return hash_equal(request->texel_key, wanted->texel_key) &&
           request->is_measurement == budget_needs_measurement(&atlas->plan, request->slot) &&
           (request->is_measurement || quality_equal(request->rules.quality, wanted->quality));
}

static void follow_plan_for(Atlas *atlas, uint32_t slot) {
    const BudgetEntry *wanted = &atlas->plan.entries.items[slot];
    AtlasEntry *entry = &atlas->entries.items[slot];
    const ResidentSprite *resident = &entry->resident;
    const bool has_quality = quality_equal(resident_quality(resident), wanted->quality);
    set_stale(atlas, entry,
              wanted->sprite && !entry->has_failed &&
                  (resident->sprite != wanted->sprite || resident->budgeted == wanted->is_exempt ||
                   !has_quality || budget_needs_measurement(&atlas->plan, slot)));
    if (entry->job && !(entry->is_stale && is_job_wanted(atlas, &entry->job->request)))
        atlas_end_job(atlas, slot, true);
    if (!entry->is_stale || (resident->sprite && atlas_install_if_stored(atlas, slot)))
        return;
    // With no frame to draw meanwhile, the old images go first and leave their room to the new.
    if (atlas->is_at_once && resident->sprite && !has_quality) {
        resident_destroy(&entry->resident, &atlas->store);
        mark_changed(atlas, slot);
    }
    if (!entry->job)
        enqueue(atlas, slot);
}

void atlas_follow_plan(Atlas *atlas) {
    BudgetPlan *plan = &atlas->plan;
    budget_fit(plan, atlas->total_bytes);
    for (size_t i = 0; i < plan->changed.count; i++)
        follow_plan_for(atlas, plan->changed.items[i]);
    budget_forget_changes(plan);
}

void atlas_follow_repack(Atlas *atlas) {
    for (uint32_t slot = 0; atlas->fit.has_moved && slot < atlas->entries.count; slot++) {
        if (atlas->entries.items[slot].resident.sprite) {
            resident_relocate(&atlas->entries.items[slot].resident, &atlas->store);
            mark_changed(atlas, slot);
        }
    }
    atlas->fit.has_moved = false;
}
