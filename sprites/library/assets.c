#include "sprites/library/assets.h"

#include "common/allocator.h"
#include "sprites/library/events.h"
#include "sprites/library/hit_masks.h"
#include "sprites/library/workers.h"
#include "sprites/load/build.h"

#include <assert.h>

static void move_to_end_of_changes(wisp_library *library, uint32_t slot) {
    SlotChange *changes = library->changes.items, *change = &changes[slot];
    change->revision = library->revision;
    if (library->last_changed == slot)
        return;
    if (change->previous != NO_SLOT)
        changes[change->previous].next = change->next;
    if (change->next != NO_SLOT)
        changes[change->next].previous = change->previous;
    if (library->last_changed != NO_SLOT)
        changes[library->last_changed].next = slot;
    change->previous = library->last_changed;
    change->next = NO_SLOT;
    library->last_changed = slot;
}

static void mark_changed(wisp_library *library, Asset *asset) {
    library->revision++;
    asset->revision = asset->sprite ? library->revision : 0;
    move_to_end_of_changes(library, asset->id & HANDLE_INDEX_MASK);
}

// A slot that has used its last generation is retired, or its first handles would be valid again.
static bool is_free(const Asset *asset) {
    return !asset->name && (asset->id | HANDLE_INDEX_MASK) != UINT32_MAX;
}

// A slot that cannot be found by name has its own number as its key in library->names.
static bool add_slot(wisp_library *library) {
    const size_t slot = library->assets.count;
    if (slot > HANDLE_INDEX_MASK || !ARRAY_RESERVE(library->assets, slot + 1) ||
        !ARRAY_RESERVE(library->changes, slot + 1) ||
        !index_push(&library->names, number_key(slot)))
        return false;
    library->changes.items[library->changes.count++] = (SlotChange){0, NO_SLOT, NO_SLOT};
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
    overrides_clear(&asset->overrides);
    overrides_clear(&asset->requests);
    memory_free(asset->skins.items);
    file_names_free(&asset->files);
    hit_masks_destroy(asset->hit_masks);
    memory_free(asset->name);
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

void override_free(Override *override) {
    memory_free(override->key);
    memory_free(override->json);
}

void overrides_clear(Overrides *overrides) {
    for (size_t i = 0; i < overrides->count; i++)
        override_free(&overrides->items[i]);
    memory_free(overrides->items);
    *overrides = (Overrides){0};
}

// Gives the host the whole images if it has asked for them, and decodes them if need be. Returns
// false if that fails.
static bool publish_pixels(Asset *asset, const wisp_host *host) {
    Sprite *sprite = asset->sprite;
    if (!(asset->flags & WISP_LOAD_KEEP_PIXELS) || sprite->images.items[0].info.pixels)
        return true;
    if (!sprite_has_pixels(sprite) || sprite->images.items[0].is_cropped) {
        SpriteSource source = *asset->source;
        source.needs_whole_images = true;
        Sprite *rebuilt = source_build(&source, asset->skin, host, &(Report){.file = asset->name});
        const bool is_restored = rebuilt && sprite_move_pixels(sprite, rebuilt);
        sprite_release(rebuilt);
        if (!is_restored)
            return false;
    }
    for (size_t i = 0; i < sprite->images.count; i++)
        sprite->images.items[i].info.pixels = (const uint8_t *)sprite->images.items[i].pixels;
    return true;
}

void asset_release_pixels(wisp_library *library, Asset *asset) {
    assert(asset->sprite);
    Sprite *surface = asset->sprite->surface_map.sprite;
    if (surface && sprite_has_pixels(surface))
        workers_discard(library, sprite_detach_pixels(surface), NULL);
    sprite_leave_backlog(asset->sprite);
    if (!(asset->flags & WISP_LOAD_KEEP_PIXELS) && sprite_has_pixels(asset->sprite))
        workers_discard(library, sprite_detach_pixels(asset->sprite), NULL);
}

// A version that was built without decoding takes over the pixels of the one before it. Published
// pixels stay where they are, because a worker may be reading them.
static void inherit_pixels(Sprite *sprite, Sprite *earlier) {
    if (!earlier || !sprite_has_pixels(earlier) || sprite_has_pixels(sprite) ||
        !hash_equal(sprite->decoded->inputs, earlier->decoded->inputs))
        return;
    if (earlier->images.items[0].info.pixels)
        sprite_share_pixels(sprite, earlier);
    else
        sprite_move_pixels(sprite, earlier);
}

void asset_install(wisp_library *library, Asset *asset, Sprite *sprite) {
    assert(asset->name && asset->source && sprite->references == 1);
    inherit_pixels(sprite, asset->sprite);
    workers_discard(library, asset->sprite, NULL);
    hit_masks_destroy(asset->hit_masks);
    asset->hit_masks = NULL;
    asset->sprite = sprite;
    sprite->info.name = asset->name;
    asset->last_failure = (Hash){0};
    mark_changed(library, asset);
    publish_pixels(asset, &library->host);
    if (library->renderer_count == 0)
        asset_release_pixels(library, asset);
}

void asset_set_load(wisp_library *library, Asset *asset, BackgroundLoad *load) {
    const bool was_loading = asset_is_loading(asset);
    if (asset->load) {
        asset->load->task.is_dropped = true;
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
    return publish_pixels(asset, &library->host);
}
