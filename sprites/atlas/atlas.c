#include "sprites/atlas/atlas.h"

#include <stdlib.h>

static const double MIB = 1 << 20;

Atlas atlas_create(wisp_library *library, const struct GladGLContext *gl, int32_t page_side) {
    library->renderer_count++;
    return (Atlas){.library = library, .store = store_create(gl, page_side)};
}

void atlas_destroy(Atlas *atlas) {
    for (size_t i = 0; i < atlas->tenants.count; i++)
        resident_destroy(&atlas->tenants.items[i].resident, &atlas->store);
    store_destroy(&atlas->store);
    free(atlas->tenants.items);
    free(atlas->claims.items);
    atlas->library->renderer_count--;
}

bool atlas_is_current(const Atlas *atlas, Budget budget) {
    return atlas->revision == atlas->library->revision && atlas->budget.each == budget.each &&
           atlas->budget.total == budget.total;
}

static void notice_change(Atlas *atlas, size_t slot) {
    const Asset *asset = &atlas->library->assets.items[slot];
    Tenant *tenant = &atlas->tenants.items[slot];
    if (tenant->revision == asset->revision)
        return;
    if (!asset->sprite || tenant->id != asset->id)
        resident_destroy(&tenant->resident, &atlas->store);
    tenant->id = asset->id;
    tenant->revision = asset->revision;
    tenant->is_stale = asset->sprite != NULL;
    atlas->claims.items[slot] = (Claim){.sprite = asset->sprite,
                                        .tile_side = atlas->store.tile_side,
                                        .is_exempt = asset->flags & WISP_LOAD_FULL_SIZE};
}

static void log_new_size(const Atlas *atlas, const Asset *asset, Claim *claim, uint32_t before) {
    wisp_rect largest = {0};
    for (size_t i = 0; i < asset->sprite->images.count; i++) {
        largest.width = MAX(largest.width, asset->sprite->images.items[i].info.width);
        largest.height = MAX(largest.height, asset->sprite->images.items[i].info.height);
    }
    const wisp_rect from = reduce_rect(largest, before), to = reduce_rect(largest, claim->halvings);
    host_log(&atlas->library->host, WISP_LOG_INFO, "%s: %s from %dx%d to %dx%d (%.2f to %.2f MiB)",
             asset->name, claim->halvings > before ? "reduced to fit memory" : "restored",
             from.width, from.height, to.width, to.height, (double)claim_bytes(claim, before) / MIB,
             (double)claim_bytes(claim, claim->halvings) / MIB);
}

static bool store_sprite(Atlas *atlas, size_t slot) {
    Asset *asset = &atlas->library->assets.items[slot];
    Tenant *tenant = &atlas->tenants.items[slot];
    Claim *claim = &atlas->claims.items[slot];
    const wisp_host *host = &atlas->library->host;

    // The old copies are let go last, so that those which have not changed need no upload.
    Resident old = tenant->resident;
    const uint32_t before = old.halvings;
    bool stored = resident_create(&tenant->resident, &atlas->store, asset, host, claim->halvings);
    resident_destroy(&old, &atlas->store);
    while (!stored && claim->halvings < MAX_HALVINGS) {
        claim->least_halvings = ++claim->halvings;
        stored = resident_create(&tenant->resident, &atlas->store, asset, host, claim->halvings);
    }
    tenant->is_stale = false;
    asset_release_pixels(asset);
    if (!stored)
        host_log(host, WISP_LOG_ERROR, "%s: out of texture memory", asset->name);
    else if (claim->halvings != before)
        log_new_size(atlas, asset, claim, before);
    return stored;
}

// Space is freed before any is taken, so that a refit needs no more pages than its result.
static void evict_if_resized(Atlas *atlas, size_t slot) {
    Tenant *tenant = &atlas->tenants.items[slot];
    const uint32_t halvings = tenant->resident.halvings;
    if (!tenant->resident.placements || halvings == atlas->claims.items[slot].halvings)
        return;
    resident_destroy(&tenant->resident, &atlas->store);
    tenant->resident.halvings = halvings; // for the log
    tenant->is_stale = true;
}

bool atlas_sync(Atlas *atlas, Budget budget) {
    const size_t count = atlas->library->assets.count;
    const bool has_room =
        ARRAY_RESERVE(atlas->tenants, count) && ARRAY_RESERVE(atlas->claims, count);
    while (has_room && atlas->tenants.count < count) {
        atlas->tenants.items[atlas->tenants.count++] = (Tenant){0};
        atlas->claims.items[atlas->claims.count++] = (Claim){0};
    }
    atlas->has_casters = atlas->has_lights = false;
    for (size_t i = 0; i < atlas->tenants.count; i++) {
        notice_change(atlas, i);
        const Sprite *sprite = atlas->claims.items[i].sprite;
        atlas->has_casters |= sprite && sprite->info.shadow;
        atlas->has_lights |= sprite && sprite->info.light.radius > 0;
    }
    budget_fit(budget, atlas->claims.items, atlas->claims.count);
    for (size_t i = 0; i < atlas->tenants.count; i++)
        evict_if_resized(atlas, i);

    bool stored_all = has_room;
    for (size_t i = 0; i < atlas->tenants.count; i++)
        if (atlas->tenants.items[i].is_stale)
            stored_all &= store_sprite(atlas, i);
    store_give_back_room(&atlas->store);
    if (has_room) {
        atlas->revision = atlas->library->revision;
        atlas->budget = budget;
    }
    return stored_all;
}
