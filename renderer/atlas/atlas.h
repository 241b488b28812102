// The atlas keeps a library's sprites in one OpenGL texture array, within a memory budget.
//
// A sync compares the atlas's entries with the library's slots to find the sprites that changed.
// memory_budget.c chooses how often each sprite is halved. resident.c then uploads one sprite at a
// time: layout.c divides each image into levels of detail, store.c shares equal ones and gets space
// from packer.c, mips.c makes the texels, and page_array.c hands them to OpenGL. The result is a
// ResidentSprite, from which the front end reads texture coordinates and outlines.
#ifndef RENDERER_ATLAS_ATLAS_H
#define RENDERER_ATLAS_ATLAS_H

#include "renderer/atlas/memory_budget.h"
#include "renderer/atlas/resident.h"

// The atlas's state for one of the library's slots.
typedef struct AtlasEntry {
    ResidentSprite resident;
    uint32_t id;       // the slot's handle at the last sync
    uint64_t revision; // the slot's revision at the last sync; 0 if it had no sprite
    bool is_stale;     // the slot's sprite waits to be uploaded, and will replace `resident`
    bool is_changed;   // the slot is in Atlas.changed_slots
    uint32_t halvings; // the number last logged, so that each change is logged once
} AtlasEntry;

typedef struct Atlas {
    wisp_library *library;
    ImageStore store;
    ARRAY(AtlasEntry) entries; // indexed by the library's slot numbers
    // This array is parallel to `entries`.
    ARRAY(BudgetEntry) budget_entries;
    // The slots for which atlas_find may give another result, or whose placements have moved, since
    // atlas_forget_changes. Each is listed once. A resize of the pages moves nothing.
    ARRAY(uint32_t) changed_slots;
    PendingUpload upload; // only one sprite is uploaded at a time
    size_t upload_slot;   // the library slot that `upload` is for
    size_t stale_count;
    uint64_t revision;   // the library's revision at the last sync
    MemoryBudget budget; // the budget at the last sync
    bool is_over_budget; // no resolution makes the sprites fit it
    // These say whether any sprite has the feature. If none does, a frame skips a pass over its
    // entities.
    bool has_casters, has_lights, has_skins;
} Atlas;

// A `page_side` of 0 picks the default. The library and `gl` must outlive the atlas.
Atlas atlas_create(wisp_library *library, const struct GladGLContext *gl, int32_t page_side);
void atlas_destroy(Atlas *atlas);

// Returns true if a sync with this budget would have nothing to do.
bool atlas_is_current(const Atlas *atlas, MemoryBudget budget);
// Uploads changed sprites until the upload budget runs out. Returns false if there was no memory
// for some sprite. That is logged, and the other sprites are still uploaded.
bool atlas_sync(Atlas *atlas, MemoryBudget budget, UploadBudget *upload_budget);

// Empties `changed_slots`.
void atlas_forget_changes(Atlas *atlas);

// Returns the uploaded sprite of a library slot, or null if it has none.
static inline const ResidentSprite *atlas_resident(const Atlas *atlas, uint32_t slot) {
    return slot < atlas->entries.count && atlas->entries.items[slot].resident.sprite
               ? &atlas->entries.items[slot].resident
               : NULL;
}

// Returns the sprite to draw for a handle. That is the placeholder if the sprite failed to load or
// upload. It is null for a null or stale handle, and until the first load and upload have finished.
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
