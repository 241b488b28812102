// The table of loaded sprites behind the handles.
#ifndef SPRITES_LIBRARY_LIBRARY_H
#define SPRITES_LIBRARY_LIBRARY_H

#include "sprites/library/slots.h"
#include "sprites/load/source.h"

enum { NAME_BUCKETS = 1024 };

typedef struct Load Load;

// One of wisp_set_setting's, as it was given. Both are owned.
typedef struct Override {
    char *key, *json;
} Override;

// A skin that is composed ahead of the asset which will hold it.
typedef struct SpareSkin {
    bool is_wanted;
    Sprite *sprite; // owned; null until it is composed, and if that failed
} SpareSkin;

typedef ARRAY(SpareSkin) SpareSkins; // by number

typedef struct Asset {
    char *name;              // owned; null in a free slot
    uint32_t id;             // the handle that is, or last was, valid for this slot
    uint32_t next_in_bucket; // a slot whose name hashes alike, or 0
    uint32_t references;
    uint32_t flags;            // WISP_LOAD_*
    uint64_t revision;         // the library's when `sprite` was built
    Sprite *sprite;            // owned; null while it first loads, and if that failed
    Source *source;            // owned, unless this is a skin; null likewise
    uint32_t skin;             // above 0 for a skin of another asset
    ARRAY(wisp_sprite) skins;  // by number; null for those not composed
    Hash last_failure;         // of the message, so that it is logged once
    Load *load;                // in the library's list; null unless one is under way
    FileNames files;           // that its last load asked for
    ARRAY(Override) overrides; // source->overrides, as text
} Asset;

struct wisp_library {
    wisp_host host;
    ARRAY(Asset) assets;
    size_t first_free;              // no slot before it is free
    uint32_t buckets[NAME_BUCKETS]; // by a name's hash: the first such slot, or 0
    uint64_t revision;              // rises with every change, so that renderers know to catch up
    Backlog backlog;
    uint32_t renderer_count;       // with none, nobody waits for a new sprite's pixels
    ARRAY(Load *) loads;           // owned; oldest first, until the host's job for each has ended
    ARRAY(wisp_load_event) events; // not yet polled; at most one for each sprite
    double polled_seconds;         // spent on loading since wisp_poll_load last gave false
};

// Such a sprite draws nothing, where one that failed draws as the placeholder.
static inline bool asset_is_loading(const Asset *asset) {
    return asset->load && !asset->sprite;
}

// Null for a null or stale handle.
static inline Asset *library_asset(const wisp_library *library, wisp_sprite sprite) {
    const uint32_t index = sprite.id & HANDLE_INDEX_MASK;
    if (index < BUILT_IN_SLOTS || index >= library->assets.count)
        return NULL;
    Asset *asset = &library->assets.items[index];
    return asset->id == sprite.id && asset->name ? asset : NULL;
}

// A free slot under a new handle, with no references yet. It may move the other assets.
Asset *library_claim_slot(wisp_library *library, const char *name);
// Takes the sprite, in place of any before it. Drop or renew the asset's skins as well.
void asset_install(wisp_library *library, Asset *asset, Sprite *sprite);
void asset_clear(wisp_library *library, Asset *asset);
void asset_drop_skins(wisp_library *library, Asset *asset);
// Marks the skins that are in use as wanted. False if memory runs out.
bool asset_list_skins(const Asset *asset, SpareSkins *skins);
// Call it before installing `next`, of which these are skins. Each skin in use takes its new
// sprite, so that a renderer goes on from the old one without a gap, or else is dropped.
void asset_renew_skins(wisp_library *library, Asset *asset, const Sprite *next, SpareSkins *skins);
void asset_forget_overrides(Asset *asset);
// Takes both, which may be null. Giving back a large sprite's memory takes a frame or more, so that
// is left to a worker.
void library_discard(wisp_library *library, Sprite *sprite, Source *source);

// Makes sure that the sprite's images have their pixels, decoding again if they were dropped.
bool asset_restore_pixels(Asset *asset, const wisp_host *host);
// Drops them, unless the host asked to keep them.
void asset_release_pixels(wisp_library *library, Asset *asset);

// The source of a built-in slot.
bool built_in_source(Source *source, uint32_t slot);

#endif
