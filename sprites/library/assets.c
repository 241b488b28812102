#include "sprites/library/assets.h"

#include "sprites/library/events.h"
#include "sprites/library/hit_masks.h"
#include "sprites/library/workers.h"
#include "sprites/load/build.h"

#include <assert.h>
#include <stdlib.h>

static void mark_changed(wisp_library *library, Asset *asset) {
    library->revision++;
    asset->revision = asset->sprite ? library->revision : 0;
}

// A slot that has used its last generation is retired, or its first handles would be valid again.
static bool is_free(const Asset *asset) {
    return !asset->name && (asset->id | HANDLE_INDEX_MASK) != UINT32_MAX;
}

// A slot that cannot be found by name has its own number as its key in library->names.
static bool add_slot(wisp_library *library) {
    const size_t slot = library->assets.count;
    if (slot > HANDLE_INDEX_MASK || !ARRAY_RESERVE(library->assets, slot + 1) ||
        !index_push(&library->names, number_key(slot)))
        return false;
    library->assets.items[library->assets.count++] = (Asset){.id = (uint32_t)slot};
    return true;
}

Asset *asset_create(wisp_library *library, const char *name, uint32_t flags, uint32_t skin) {
    while (library->first_free < library->assets.count &&
           !is_free(&library->assets.items[library->first_free]))
        library->first_free++;
    const size_t slot = library->first_free;
    char *copy = slot < library->assets.count || add_slot(library) ? text_copy(name) : NULL;
    if (!copy)
        return NULL;
    Asset *asset = &library->assets.items[slot];
    const uint32_t id = asset->id + (1U << HANDLE_INDEX_BITS);
    *asset = (Asset){.name = copy, .id = id, .flags = flags, .skin = skin};
    if (slot >= BUILT_IN_SLOTS && skin == 0)
        index_change(&library->names, slot, exact_name_key(name));
    mark_changed(library, asset); // until it has a sprite, it draws as the placeholder
    return asset;
}

// Skins have no skins of their own, so this does not go into them.
static void free_slot(wisp_library *library, Asset *asset) {
    const size_t slot = asset->id & HANDLE_INDEX_MASK;
    assert(asset->name && asset == &library->assets.items[slot] && asset->skins.count == 0);
    asset_set_load(library, asset, NULL);
    events_forget(library, asset);
    workers_discard(library, asset->sprite, asset->skin == 0 ? asset->source : NULL);
    asset_forget_overrides(asset);
    free(asset->overrides.items);
    free(asset->skins.items);
    file_names_free(&asset->files);
    hit_masks_destroy(asset->hit_masks);
    free(asset->name);
    *asset = (Asset){.id = asset->id};
    index_change(&library->names, slot, number_key(slot));
    library->first_free = MIN(library->first_free, slot);
    mark_changed(library, asset);
}

void asset_drop_skins(wisp_library *library, Asset *asset) {
    for (size_t i = 0; i < asset->skins.count; i++) {
        Asset *skin = library_asset(library, asset->skins.items[i]);
        if (skin)
            free_slot(library, skin);
    }
    asset->skins.count = 0;
}

void asset_destroy(wisp_library *library, Asset *asset) {
    asset_drop_skins(library, asset);
    free_slot(library, asset);
}

void asset_forget_overrides(Asset *asset) {
    for (size_t i = 0; i < asset->overrides.count; i++) {
        free(asset->overrides.items[i].key);
        free(asset->overrides.items[i].json);
    }
    asset->overrides.count = 0;
}

static void publish_pixels(const Asset *asset) {
    const Sprite *sprite = asset->sprite;
    for (size_t i = 0; asset->flags & WISP_LOAD_KEEP_PIXELS && i < sprite->images.count; i++)
        sprite->images.items[i].info.pixels = (const uint8_t *)sprite->images.items[i].pixels;
}

bool asset_restore_pixels(Asset *asset, const wisp_host *host) {
    assert(asset->sprite && asset->source);
    const Image *first = &asset->sprite->images.items[0];
    asset->source->needs_whole_images = asset->flags & WISP_LOAD_KEEP_PIXELS;
    if (!first->pixels || (first->is_cropped && asset->source->needs_whole_images)) {
        SpriteSource source = *asset->source;
        source.needs_whole_images |= asset->sprite->is_streamed;
        Sprite *rebuilt = source_build(&source, asset->skin, host, &(Report){.file = asset->name});
        const bool is_restored = rebuilt && sprite_move_pixels(asset->sprite, rebuilt);
        sprite_release(rebuilt);
        if (!is_restored)
            return false;
    }
    publish_pixels(asset);
    return true;
}

void asset_release_pixels(wisp_library *library, Asset *asset) {
    assert(asset->sprite);
    sprite_leave_backlog(asset->sprite);
    if (!(asset->flags & WISP_LOAD_KEEP_PIXELS))
        workers_discard(library, sprite_detach_pixels(asset->sprite), NULL);
}

void asset_install(wisp_library *library, Asset *asset, Sprite *sprite) {
    assert(asset->name && asset->source && sprite->references == 1);
    workers_discard(library, asset->sprite, NULL);
    hit_masks_destroy(asset->hit_masks);
    asset->hit_masks = NULL;
    asset->sprite = sprite;
    sprite->info.name = asset->name;
    asset->last_failure = (Hash){0};
    mark_changed(library, asset);
    if (asset->flags &
        WISP_LOAD_KEEP_PIXELS) // they are decoded already, so this only publishes them
        asset_restore_pixels(asset, &library->host);
    if (library->renderer_count == 0)
        asset_release_pixels(library, asset);
}

void asset_set_load(wisp_library *library, Asset *asset, BackgroundLoad *load) {
    const bool was_loading = asset_is_loading(asset);
    if (asset->load) {
        asset->load->is_dropped = true;
        asset->load->owner = (wisp_sprite){0};
    }
    asset->load = load;
    if (asset_is_loading(asset) != was_loading)
        mark_changed(library, asset);
}

bool asset_set_flags(wisp_library *library, Asset *asset, uint32_t flags) {
    asset->flags = flags;
    if (!asset->sprite)
        return true;
    asset_drop_skins(library, asset);
    mark_changed(library, asset);
    return asset_restore_pixels(asset, &library->host);
}
