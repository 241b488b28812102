// The atlas keeps a library's sprites in two OpenGL texture arrays, within a memory budget. One
// array is compressed.
//
// atlas_sync.c drives it. For each slot that the library has changed, memory_budget.c chooses a
// quality, and layout.c divides the images into levels of detail. schedule.c gives the sprite to a
// texel_job.c, which makes its texels on a worker. upload.c then gets slots for them from store.c,
// which shares equal images, and writes them. The result is a ResidentSprite, from which the front
// end reads texture coordinates and outlines. page_fit.c grows, repacks and shrinks the arrays.
//
// This module holds the atlas's state, and keeps track of which sprites wait for what.
#ifndef RENDERER_ATLAS_ATLAS_H
#define RENDERER_ATLAS_ATLAS_H

#include "renderer/atlas/resident.h"
#include "renderer/atlas/upload.h"
#include "sprites/library/slots.h"

// What a stale sprite waits for, the most urgent first.
typedef enum WaitReason {
    WAIT_NEW_PIXELS,  // at full quality
    WAIT_MEASUREMENT, // of which quality suits it
    WAIT_REFIT,       // to any other quality, or back from one
    WAIT_REASON_COUNT
} WaitReason;

// A queue that is linked through AtlasEntry.next_waiting. A link is a slot plus 1, or 0 for none.
typedef struct WaitQueue {
    uint32_t first, last;
} WaitQueue;

enum { MAX_TEXEL_JOBS = 64 };
enum { ENTRY_CASTS, ENTRY_LIGHTS, ENTRY_HAS_SKINS, ENTRY_FEATURE_COUNT };

// The atlas's state for one of the library's slots.
typedef struct AtlasEntry {
    ResidentSprite resident;
    uint32_t id;          // the slot's handle at the last sync
    uint64_t revision;    // the slot's revision at the last sync; 0 if it had no sprite
    bool is_stale;        // the slot's sprite waits to be uploaded, and will replace `resident`
    bool has_failed;      // there was no memory for this revision at any quality
    bool is_loading_skin; // a worker is composing it
    bool is_changed;      // the slot is in Atlas.changed_slots
    bool features[ENTRY_FEATURE_COUNT];
    bool is_waiting[WAIT_REASON_COUNT]; // it is in that queue, though the reason may have passed
    uint32_t next_waiting[WAIT_REASON_COUNT];
    TexelJob *job;  // one of Atlas.jobs, or null
    Hash texel_key; // of the sprite that was last resident
    Quality logged; // the quality of that sprite, so that each change is logged once
} AtlasEntry;

typedef struct Atlas {
    wisp_library *library;
    TextureAllocator allocator;
    ImageStore store;
    BudgetPlan plan;
    PageFit fit;
    ARRAY(AtlasEntry) entries; // indexed by the library's slot numbers
    // The slots for which atlas_find may give another result, or whose placements have moved, since
    // atlas_forget_changes. Each is listed once. A resize of the pages moves nothing.
    ARRAY(uint32_t) changed_slots;
    size_t stale_count, loading_skin_count;
    WaitQueue queues[WAIT_REASON_COUNT];
    TexelJob *jobs[MAX_TEXEL_JOBS]; // owned, oldest first
    size_t job_count;
    TexelJob *retired_jobs; // an owned list
    PendingUpload upload;   // only one job's texels are uploaded at a time

    uint64_t revision; // the library's revision at the last sync
    bool is_at_once;   // this sync has no upload budget, so no frame is drawn until it has ended
    bool stored_all;   // this sync has had memory for every sprite
    bool is_settled;   // the last sync left nothing to upload or repack
    // The total that the sprites are fitted to. It is under the budget's if they pack badly.
    uint64_t total_bytes;
    uint64_t unloaded_bytes; // since `total_bytes` was lowered

    size_t feature_counts[ENTRY_FEATURE_COUNT];
    // These say whether any sprite has the feature. If none does, a frame skips a pass over its
    // entities.
    bool has_casters, has_lights, has_skins;
} Atlas;

// The atlas may not be moved afterwards. The library and `gl` must outlive it.
void atlas_create(Atlas *atlas, const wisp_renderer_desc *desc, const struct GladGLContext *gl);
void atlas_destroy(Atlas *atlas);

// Takes over the slots that the library has changed. Returns false if memory runs out.
bool atlas_read_library(Atlas *atlas);
// Fits the sprites to the budget, and has those whose quality or pixels have changed wait for it.
void atlas_follow_plan(Atlas *atlas);
// Brings the placements up to date, if a repack has moved the images.
void atlas_follow_repack(Atlas *atlas);

// Gives the first sprite that waits for that reason, and leaves it in the queue. Returns false if
// there is none. A sprite stops waiting once it has a job or is no longer stale.
bool atlas_first_waiting(Atlas *atlas, WaitReason reason, uint32_t *slot);
// Ends the sprite's job, if it has one. texel_job_retire describes `keeps_pixels`.
void atlas_end_job(Atlas *atlas, uint32_t slot, bool keeps_pixels);
// Makes a stale sprite resident if the store has its images already. Returns false otherwise.
bool atlas_install_if_stored(Atlas *atlas, uint32_t slot);
// Lowers the quality of a sprite for which there was no memory, or gives it up.
void atlas_lack_memory(Atlas *atlas, uint32_t slot);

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
