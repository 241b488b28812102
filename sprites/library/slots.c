#include "sprites/library/slots.h"

#include "sprites/library/assets.h"

#include <assert.h>

void library_attach_renderer(wisp_library *library) {
    library->renderer_count++;
}

void library_detach_renderer(wisp_library *library) {
    assert(library->renderer_count > 0);
    library->renderer_count--;
}

const wisp_host *library_host(const wisp_library *library) {
    return &library->host;
}

uint64_t library_revision(const wisp_library *library) {
    return library->revision;
}

uint32_t library_first_change(const wisp_library *library, uint64_t revision) {
    const SlotChange *changes = library->changes.items;
    uint32_t first = NO_SLOT;
    for (uint32_t slot = library->last_changed;
         slot != NO_SLOT && changes[slot].revision > revision; slot = changes[slot].previous)
        first = slot;
    return first;
}

uint32_t library_next_change(const wisp_library *library, uint32_t slot) {
    return library->changes.items[slot].next;
}

uint32_t library_slot_count(const wisp_library *library) {
    return (uint32_t)library->assets.count;
}

static Asset *asset_in(const wisp_library *library, uint32_t slot) {
    assert(slot < library->assets.count);
    return &library->assets.items[slot];
}

static LibrarySlot describe(const Asset *asset) {
    return (LibrarySlot){.handle = {asset->id},
                         .name = asset->name,
                         .sprite = asset->sprite,
                         .revision = asset->revision,
                         .is_loading = asset_is_loading(asset),
                         .is_full_size = asset->flags & WISP_LOAD_FULL_SIZE,
                         .is_skin = asset->skin > 0};
}

LibrarySlot library_slot(const wisp_library *library, uint32_t slot) {
    return describe(asset_in(library, slot));
}

bool library_find_slot(const wisp_library *library, wisp_sprite sprite, LibrarySlot *slot) {
    const Asset *asset = library_asset(library, sprite);
    if (asset)
        *slot = describe(asset);
    return asset != NULL;
}

wisp_sprite library_skin(const wisp_library *library, wisp_sprite sprite, int32_t skin) {
    const Asset *asset = skin > 0 ? library_asset(library, sprite) : NULL;
    return asset && (size_t)skin < asset->skins.count && asset->skins.items[skin].id
               ? asset->skins.items[skin]
               : sprite;
}

void library_release_pixels(wisp_library *library, uint32_t slot) {
    asset_release_pixels(library, asset_in(library, slot));
}
