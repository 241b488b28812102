// Keeps one context's texture array in step with a library and a budget.
#ifndef RENDERER_ATLAS_ATLAS_H
#define RENDERER_ATLAS_ATLAS_H

#include "renderer/atlas/budget.h"
#include "renderer/atlas/resident.h"

// What the atlas knows of one of the library's slots.
typedef struct Tenant {
    Resident resident;
    uint32_t id;       // of the asset
    uint64_t revision; // of the asset; 0 while it has no sprite
    bool is_stale;     // the resident, if any, waits to be replaced
    uint32_t halvings; // that were last logged
} Tenant;

typedef struct Atlas {
    wisp_library *library;
    Store store;
    ARRAY(Tenant) tenants; // these two are indexed like the library's assets
    ARRAY(Claim) claims;
    Arrival arrival; // one sprite is written at a time
    size_t arriving; // its slot
    size_t stale_count;
    uint64_t revision;                       // of the library, at the last sync
    Budget budget;                           // likewise
    bool has_casters, has_lights, has_skins; // among its sprites; if not, no entity need be asked
} Atlas;

Atlas atlas_create(wisp_library *library, const struct GladGLContext *gl, int32_t page_side);
void atlas_destroy(Atlas *atlas);

bool atlas_is_current(const Atlas *atlas, Budget budget);
// Catches up as far as the allowance goes. False if some sprite found no room, which is logged;
// the others are stored all the same.
bool atlas_sync(Atlas *atlas, Budget budget, Allowance *allowance);

// Null if the slot has none stored.
static inline const Resident *atlas_slot(const Atlas *atlas, uint32_t slot) {
    return slot < atlas->tenants.count && atlas->tenants.items[slot].resident.sprite
               ? &atlas->tenants.items[slot].resident
               : NULL;
}

// What a handle draws: the placeholder for a sprite that failed, and nothing for a null or stale
// handle or a sprite that is still on its way.
static inline const Resident *atlas_find(const Atlas *atlas, wisp_sprite sprite) {
    LibrarySlot asset;
    const uint32_t slot = sprite.id & HANDLE_INDEX_MASK;
    if (!library_find_slot(atlas->library, sprite, &asset) || asset.is_loading)
        return NULL;
    const bool is_known = slot < atlas->tenants.count && atlas->tenants.items[slot].id == sprite.id;
    if (is_known && atlas_slot(atlas, slot))
        return atlas_slot(atlas, slot);
    const bool is_waiting = asset.sprite && (!is_known || atlas->tenants.items[slot].is_stale);
    return is_waiting ? NULL : atlas_slot(atlas, PLACEHOLDER_SLOT);
}

#endif
