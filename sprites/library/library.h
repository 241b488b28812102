// sprites/library keeps loaded sprites behind handles, counts their references and tracks their
// changes. It implements the public calls of <wisp/sprite.h>, <wisp/hud.h> and <wisp/layers.h>.
//
// Each sprite is an Asset in a numbered slot (assets.h). To load one, loading.h makes a LoadJob,
// runs it on this thread or on one of the host's workers (workers.h), and installs its result in
// the asset. The host hears of that through events.h, and renderers notice it through slots.h. Only
// the thread that calls the library touches the structures below.
#ifndef SPRITES_LIBRARY_LIBRARY_H
#define SPRITES_LIBRARY_LIBRARY_H

#include "sprites/library/handles.h"
#include "sprites/load/source.h"

typedef struct BackgroundLoad BackgroundLoad;
typedef struct HitMasks HitMasks;

// One setting from wisp_set_setting, as it was given. Both strings are owned.
typedef struct Override {
    char *key, *json;
} Override;

typedef ARRAY(Override) Overrides;

// What one slot holds: a sprite that the host has loaded, a skin of one, or a built-in sprite.
typedef struct Asset {
    char *name;               // owned; null in a free slot
    uint32_t id;              // the handle that is, or last was, valid for this slot
    uint32_t references;      // loads less unloads; skins and built-in sprites have none
    uint32_t flags;           // WISP_LOAD_*, without WISP_LOAD_ON_DEMAND
    uint64_t revision;        // the library's revision when `sprite` or `flags` last changed
    Sprite *sprite;           // owned; null during the first load, and if that failed
    SpriteSource *source;     // owned, except that a skin borrows its owner's
    uint32_t skin;            // above 0 if this asset is that skin of another asset
    ARRAY(wisp_sprite) skins; // indexed by number; null for a skin that has not been built
    Hash last_failure;        // of the message, so that a repeated failure is logged once
    BackgroundLoad *load;     // null unless a load is under way; the library's list owns it
    FileNames files;          // the names that its last load asked for
    Overrides overrides;      // the same as source->overrides, as text
    Overrides requests;       // not yet applied, oldest first; only while there is a load
    HitMasks *hit_masks;      // owned; null until this version of the sprite is first picked
} Asset;

// A slot's place in the list of all slots, which is in the order of their last changes.
typedef struct SlotChange {
    uint64_t revision;       // the library's, just after that change
    uint32_t previous, next; // NO_SLOT at the ends
} SlotChange;

struct wisp_library {
    wisp_host host;
    ARRAY(Asset) assets;       // indexed by slot
    Index names;               // finds the slot of a sprite that the host has loaded
    size_t first_free;         // no slot before this one is free
    uint64_t revision;         // rises with every change, so that renderers know to catch up
    ARRAY(SlotChange) changes; // indexed by slot
    uint32_t last_changed;     // a slot, or NO_SLOT
    Backlog backlog;
    uint32_t renderer_count;       // with none, nothing waits for a new sprite's pixels
    ARRAY(BackgroundLoad *) loads; // owned, oldest first; each stays until its job has ended
    ARRAY(wisp_load_event) events; // not yet polled; at most one for each sprite
    double polled_seconds;         // spent on loading since wisp_poll_load last returned false
};

// A sprite that is loading for the first time draws nothing. One that has failed draws as the
// placeholder.
static inline bool asset_is_loading(const Asset *asset) {
    return asset->load && !asset->sprite;
}

// Returns null for a null or stale handle. The pointer lasts until a slot is next claimed.
static inline Asset *library_asset(const wisp_library *library, wisp_sprite sprite) {
    const uint32_t index = sprite.id & HANDLE_INDEX_MASK;
    if (index < BUILT_IN_SLOTS || index >= library->assets.count)
        return NULL;
    Asset *asset = &library->assets.items[index];
    return asset->id == sprite.id && asset->name ? asset : NULL;
}

// The host to tell of a refused argument, in a call that may have been given a null library.
static inline const wisp_host *host_or_null(const wisp_library *library) {
    return library ? &library->host : NULL;
}

#endif
