// Keeps one context's texture array in step with a library and a budget.
#ifndef RENDERER_ATLAS_ATLAS_H
#define RENDERER_ATLAS_ATLAS_H

#include "renderer/atlas/memory_budget.h"
#include "renderer/atlas/resident.h"

// What the atlas knows of one of the library's slots.
typedef struct AtlasEntry {
    ResidentSprite resident;
    uint32_t id;       // of the asset
    uint64_t revision; // of the asset; 0 while it has no sprite
    bool is_stale;     // the resident, if any, waits to be replaced
    uint32_t halvings; // that were last logged
} AtlasEntry;

typedef struct Atlas {
    wisp_library *library;
    ImageStore store;
    ARRAY(AtlasEntry) entries; // these two are indexed like the library's assets
    ARRAY(BudgetEntry) budget_entries;
    PendingUpload upload; // one sprite is written at a time
    size_t upload_slot;   // its slot
    size_t stale_count;
    uint64_t revision;                       // of the library, at the last sync
    MemoryBudget budget;                     // likewise
    bool has_casters, has_lights, has_skins; // among its sprites; if not, no entity need be asked
} Atlas;

Atlas atlas_create(wisp_library *library, const struct GladGLContext *gl, int32_t page_side);
void atlas_destroy(Atlas *atlas);

bool atlas_is_current(const Atlas *atlas, MemoryBudget budget);
// Catches up as far as the allowance goes. False if some sprite found no room, which is logged;
// the others are stored all the same.
bool atlas_sync(Atlas *atlas, MemoryBudget budget, UploadBudget *upload_budget);

// Null if the slot has none stored.
static inline const ResidentSprite *atlas_resident(const Atlas *atlas, uint32_t slot) {
    return slot < atlas->entries.count && atlas->entries.items[slot].resident.sprite
               ? &atlas->entries.items[slot].resident
               : NULL;
}

// What a handle draws: the placeholder for a sprite that failed, and nothing for a null or stale
// handle or a sprite that is still on its way.
static inline const ResidentSprite *atlas_find(const Atlas *atlas, wisp_sprite sprite) {
    LibrarySlot asset;
    const uint32_t slot = sprite.id & HANDLE_INDEX_MASK;
    if (!library_find_slot(atlas->library, sprite, &asset) || asset.is_loading)
        return NULL;
    const bool is_known = slot < atlas->entries.count && atlas->entries.items[slot].id == sprite.id;
    if (is_known && atlas_resident(atlas, slot))
        return atlas_resident(atlas, slot);
    const bool is_waiting = asset.sprite && (!is_known || atlas->entries.items[slot].is_stale);
    return is_waiting ? NULL : atlas_resident(atlas, PLACEHOLDER_SLOT);
}

#endif
