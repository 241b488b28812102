// Keeps one context's texture array in step with a library and a budget.
#ifndef SPRITES_ATLAS_ATLAS_H
#define SPRITES_ATLAS_ATLAS_H

#include "sprites/atlas/budget.h"
#include "sprites/atlas/resident.h"

// What the atlas knows of one of the library's slots.
typedef struct Tenant {
    Resident resident;
    uint32_t id;       // of the asset
    uint64_t revision; // of the asset; 0 while it has no sprite
    bool is_stale;     // the resident, if any, is of an earlier revision
} Tenant;

typedef struct Atlas {
    wisp_library *library;
    Store store;
    ARRAY(Tenant) tenants; // these two are indexed like the library's assets
    ARRAY(Claim) claims;
    uint64_t revision;            // of the library, at the last sync
    Budget budget;                // likewise
    bool has_casters, has_lights; // among its sprites; if not, no entity need be asked
} Atlas;

Atlas atlas_create(wisp_library *library, const struct GladGLContext *gl, int32_t page_side);
void atlas_destroy(Atlas *atlas);

bool atlas_is_current(const Atlas *atlas, Budget budget);
// False if some sprite found no room, which is logged; the others are stored all the same.
bool atlas_sync(Atlas *atlas, Budget budget);

// A sprite as the front end draws it.
typedef struct Drawable {
    const Sprite *sprite;
    const Resident *resident;
} Drawable;

// The sprite is null if the slot has none stored. The atlas must be current.
static inline Drawable atlas_slot(const Atlas *atlas, uint32_t slot) {
    if (slot >= atlas->tenants.count || !atlas->tenants.items[slot].resident.placements)
        return (Drawable){0};
    return (Drawable){atlas->library->assets.items[slot].sprite,
                      &atlas->tenants.items[slot].resident};
}

// The placeholder for a sprite that failed; nothing for a null or stale handle.
static inline Drawable atlas_find(const Atlas *atlas, wisp_sprite sprite) {
    const Asset *asset = library_asset(atlas->library, sprite);
    if (!asset || asset_is_loading(asset))
        return (Drawable){0};
    const Drawable found = atlas_slot(atlas, sprite.id & HANDLE_INDEX_MASK);
    return found.sprite ? found : atlas_slot(atlas, PLACEHOLDER_SLOT);
}

#endif
