#include "renderer/atlas/atlas.h"

#include <stdlib.h>

static const double MIB = 1 << 20;

Atlas atlas_create(wisp_library *library, const struct GladGLContext *gl, int32_t page_side) {
    library_attach_renderer(library);
    return (Atlas){.library = library, .store = store_create(gl, page_side)};
}

void atlas_destroy(Atlas *atlas) {
    for (size_t i = 0; i < atlas->tenants.count; i++)
        resident_destroy(&atlas->tenants.items[i].resident, &atlas->store);
    arrival_destroy(&atlas->arrival, &atlas->store);
    store_destroy(&atlas->store);
    free(atlas->tenants.items);
    free(atlas->claims.items);
    library_detach_renderer(atlas->library);
}

static bool has_noticed_all(const Atlas *atlas, Budget budget) {
    return atlas->revision == library_revision(atlas->library) &&
           atlas->budget.each == budget.each && atlas->budget.total == budget.total;
}

bool atlas_is_current(const Atlas *atlas, Budget budget) {
    return has_noticed_all(atlas, budget) && atlas->stale_count == 0;
}

static void call_off_arrival(Atlas *atlas, size_t slot) {
    if (slot == atlas->arriving)
        arrival_destroy(&atlas->arrival, &atlas->store);
}

static void notice_change(Atlas *atlas, size_t slot) {
    const LibrarySlot asset = library_slot(atlas->library, (uint32_t)slot);
    Tenant *tenant = &atlas->tenants.items[slot];
    if (tenant->revision == asset.revision)
        return;
    call_off_arrival(atlas, slot);
    if (!asset.sprite || tenant->id != asset.handle.id) {
        resident_destroy(&tenant->resident, &atlas->store);
        tenant->halvings = 0;
    }
    tenant->id = asset.handle.id;
    tenant->revision = asset.revision;
    tenant->is_stale = asset.sprite != NULL;
    atlas->claims.items[slot] = (Claim){.sprite = asset.sprite,
                                        .tile_side = atlas->store.tile_side,
                                        .is_exempt = asset.is_full_size};
}

static void log_new_size(const Atlas *atlas, const LibrarySlot *asset, Claim *claim,
                         uint32_t before) {
    wisp_rect largest = {0};
    for (size_t i = 0; i < asset->sprite->images.count; i++) {
        largest.width = MAX(largest.width, asset->sprite->images.items[i].info.width);
        largest.height = MAX(largest.height, asset->sprite->images.items[i].info.height);
    }
    const wisp_rect from = reduce_rect(largest, before), to = reduce_rect(largest, claim->halvings);
    host_log(library_host(atlas->library), WISP_LOG_INFO,
             "%s: %s from %dx%d to %dx%d (%.2f to %.2f MiB)", asset->name,
             claim->halvings > before ? "reduced to fit memory" : "restored", from.width,
             from.height, to.width, to.height, (double)claim_bytes(claim, before) / MIB,
             (double)claim_bytes(claim, claim->halvings) / MIB);
}

// When all is done at once, space is freed before any is taken, so that a refit needs no more pages
// than its result.
static void notice_refit(Atlas *atlas, size_t slot, bool is_at_once) {
    Tenant *tenant = &atlas->tenants.items[slot];
    const uint32_t halvings = atlas->claims.items[slot].halvings;
    if (atlas->arrival.resident.halvings != halvings)
        call_off_arrival(atlas, slot);
    if (!tenant->resident.sprite || tenant->resident.halvings == halvings)
        return;
    tenant->is_stale = true;
    if (is_at_once)
        resident_destroy(&tenant->resident, &atlas->store);
}

static bool notice_all(Atlas *atlas, Budget budget, bool is_at_once) {
    const size_t count = library_slot_count(atlas->library);
    const bool has_room =
        ARRAY_RESERVE(atlas->tenants, count) && ARRAY_RESERVE(atlas->claims, count);
    while (has_room && atlas->tenants.count < count) {
        atlas->tenants.items[atlas->tenants.count++] = (Tenant){0};
        atlas->claims.items[atlas->claims.count++] = (Claim){0};
    }
    for (size_t i = 0; i < atlas->tenants.count; i++)
        notice_change(atlas, i);
    budget_fit(budget, atlas->claims.items, atlas->claims.count);
    atlas->stale_count = atlas->store.expected_bytes = 0;
    for (size_t i = 0; i < atlas->tenants.count; i++) {
        notice_refit(atlas, i, is_at_once);
        Claim *claim = &atlas->claims.items[i];
        atlas->stale_count += atlas->tenants.items[i].is_stale;
        atlas->store.expected_bytes += claim->sprite ? claim_bytes(claim, claim->halvings) : 0;
    }
    if (has_room) {
        atlas->revision = library_revision(atlas->library);
        atlas->budget = budget;
    }
    return has_room;
}

static Progress arrive(Atlas *atlas, size_t slot, Allowance *allowance) {
    const LibrarySlot asset = library_slot(atlas->library, (uint32_t)slot);
    Arrival *arrival = &atlas->arrival;
    atlas->arriving = slot;
    if (!arrival->resident.sprite &&
        !arrival_begin(arrival, &atlas->store, &asset, atlas->claims.items[slot].halvings))
        return PROGRESS_FAILED;
    const Progress progress =
        arrival_continue(arrival, &atlas->store, atlas->library, (uint32_t)slot, allowance);
    if (progress == PROGRESS_PAUSED)
        return progress;
    // The old copies are let go last, so that those which have not changed need no upload.
    Resident *resident = &atlas->tenants.items[slot].resident;
    resident_destroy(resident, &atlas->store);
    if (progress == PROGRESS_DONE) {
        *resident = arrival->resident;
        arrival->resident = (Resident){0};
    }
    arrival_destroy(arrival, &atlas->store);
    return progress;
}

// What the driver has no room for is halved until it has.
static Progress store_sprite(Atlas *atlas, size_t slot, Allowance *allowance) {
    const LibrarySlot asset = library_slot(atlas->library, (uint32_t)slot);
    Tenant *tenant = &atlas->tenants.items[slot];
    Claim *claim = &atlas->claims.items[slot];
    Progress progress = arrive(atlas, slot, allowance);
    while (progress == PROGRESS_FAILED && claim->halvings < MAX_HALVINGS) {
        claim->least_halvings = ++claim->halvings;
        progress = arrive(atlas, slot, allowance);
    }
    if (progress == PROGRESS_PAUSED)
        return progress;
    tenant->is_stale = false;
    atlas->stale_count--;
    library_release_pixels(atlas->library, (uint32_t)slot);
    if (progress == PROGRESS_FAILED)
        host_log(library_host(atlas->library), WISP_LOG_ERROR, "%s: out of texture memory",
                 asset.name);
    else if (claim->halvings != tenant->halvings)
        log_new_size(atlas, &asset, claim, tenant->halvings);
    tenant->halvings = claim->halvings;
    return progress;
}

static void take_stock(Atlas *atlas) {
    atlas->has_casters = atlas->has_lights = atlas->has_skins = false;
    for (size_t i = 0; i < atlas->tenants.count; i++) {
        const Sprite *drawn = atlas->tenants.items[i].resident.sprite;
        const Sprite *loaded = atlas->claims.items[i].sprite;
        atlas->has_casters |= drawn && drawn->info.shadow;
        atlas->has_lights |= drawn && drawn->info.light.radius > 0;
        atlas->has_skins |= loaded && loaded->skins.count > 0;
    }
}

bool atlas_sync(Atlas *atlas, Budget budget, Allowance *allowance) {
    const bool is_at_once = *allowance == UNLIMITED;
    bool stored_all =
        (!is_at_once && has_noticed_all(atlas, budget)) || notice_all(atlas, budget, is_at_once);
    size_t slot = atlas->arrival.resident.sprite ? atlas->arriving : 0;
    for (Progress progress = PROGRESS_DONE;
         atlas->stale_count > 0 && progress != PROGRESS_PAUSED;) {
        while (!atlas->tenants.items[slot].is_stale)
            slot = (slot + 1) % atlas->tenants.count;
        progress = store_sprite(atlas, slot, allowance);
        stored_all &= progress != PROGRESS_FAILED;
    }
    take_stock(atlas);
    return stored_all;
}
