#include "sprites/library/library.h"

#include "sprites/library/background.h"

#include <stdlib.h>

enum { BACKLOG_BYTES = 512 << 20 };

static size_t bucket_of(const char *name) {
    return hash_text((Hash){0}, name).low % NAME_BUCKETS;
}

static void free_slot(wisp_library *library, Asset *asset) {
    const size_t index = (size_t)(asset - library->assets.items);
    if (asset->name && index >= BUILT_IN_SLOTS) {
        uint32_t *link = &library->buckets[bucket_of(asset->name)];
        while (*link != index)
            link = &library->assets.items[*link].next_in_bucket;
        *link = asset->next_in_bucket;
    }
    library->first_free = MIN(library->first_free, index);
    free(asset->name);
    *asset = (Asset){.id = asset->id};
}

void asset_clear(wisp_library *library, Asset *asset) {
    asset_drop_skins(library, asset);
    free(asset->skins.items);
    background_forget(library, asset);
    library_discard(library, asset->sprite, asset->skin == 0 ? asset->source : NULL);
    asset_forget_overrides(asset);
    free(asset->overrides.items);
    file_names_free(&asset->files);
    free_slot(library, asset);
}

bool asset_restore_pixels(Asset *asset, const wisp_host *host) {
    Sprite *sprite = asset->sprite;
    const Image *first = &sprite->images.items[0];
    asset->source->needs_whole_images = asset->flags & WISP_LOAD_KEEP_PIXELS;
    if (!first->pixels || (first->is_cropped && asset->source->needs_whole_images)) {
        Sprite *twin =
            source_build(asset->source, asset->skin, host, &(Report){.file = asset->name});
        const bool is_twin = twin && sprite_move_pixels(sprite, twin);
        sprite_destroy(twin);
        if (!is_twin)
            return false;
    }
    for (size_t i = 0; asset->flags & WISP_LOAD_KEEP_PIXELS && i < sprite->images.count; i++)
        sprite->images.items[i].info.pixels = (const uint8_t *)sprite->images.items[i].pixels;
    return true;
}

void asset_release_pixels(wisp_library *library, Asset *asset) {
    sprite_leave_backlog(asset->sprite);
    if (asset->flags & WISP_LOAD_KEEP_PIXELS)
        return;
    Sprite *sprite = asset->sprite, *husk = sprite_create();
    if (husk && ARRAY_RESERVE(husk->images, sprite->images.count)) {
        for (; husk->images.count < sprite->images.count; husk->images.count++) {
            const Image *image = &sprite->images.items[husk->images.count];
            husk->images.items[husk->images.count] = (Image){image->info, .trim = image->trim};
        }
        sprite_move_pixels(husk, sprite);
    }
    sprite_drop_pixels(sprite);
    library_discard(library, husk, NULL);
}

void asset_install(wisp_library *library, Asset *asset, Sprite *sprite) {
    library_discard(library, asset->sprite, NULL);
    asset->sprite = sprite;
    sprite->info.name = asset->name;
    asset->revision = ++library->revision;
    asset->last_failure = (Hash){0};
    if (asset->flags & WISP_LOAD_KEEP_PIXELS) // they are there; this shows them
        asset_restore_pixels(asset, &library->host);
    if (library->renderer_count == 0)
        asset_release_pixels(library, asset);
}

// A slot that has used its last generation is retired, or its first handles would be good again.
static bool is_free(const Asset *asset) {
    return !asset->name && (asset->id | HANDLE_INDEX_MASK) != UINT32_MAX;
}

Asset *library_claim_slot(wisp_library *library, const char *name) {
    size_t index = library->first_free;
    while (index < library->assets.count && !is_free(&library->assets.items[index]))
        index++;
    if (index == library->assets.count &&
        (index > HANDLE_INDEX_MASK || !ARRAY_PUSH(library->assets, (Asset){.id = (uint32_t)index})))
        return NULL;
    Asset *asset = &library->assets.items[index];
    asset->name = text_copy(name);
    asset->id += 1U << HANDLE_INDEX_BITS;
    library->first_free = index;
    if (asset->name && index >= BUILT_IN_SLOTS) {
        uint32_t *first = &library->buckets[bucket_of(name)];
        asset->next_in_bucket = *first;
        *first = (uint32_t)index;
    }
    return asset->name ? asset : NULL;
}

static bool add_built_in(wisp_library *library, uint32_t slot) {
    Asset *asset = library_claim_slot(library, "(built in)");
    if (!asset)
        return false;
    asset->flags = WISP_LOAD_FULL_SIZE;
    asset->source = calloc(1, sizeof(Source));
    if (!asset->source || !built_in_source(asset->source, slot))
        return false;
    Sprite *sprite = source_build(asset->source, 0, &library->host, &(Report){.file = asset->name});
    if (sprite)
        asset_install(library, asset, sprite);
    return sprite != NULL;
}

wisp_status wisp_create_library(const wisp_host *host, wisp_library **library) {
    if (!library)
        return WISP_ERROR_ARGUMENT;
    *library = NULL;
    if (!host || !host->read_file || !host->start_job != !host->finish_job ||
        !host->read_cache != !host->write_cache || !host->read_cache != !host->release_cache)
        return WISP_ERROR_ARGUMENT;
    for (size_t i = 0; i < COUNT_OF(host->reserved); i++)
        if (host->reserved[i])
            return WISP_ERROR_ARGUMENT;
    wisp_library *created = calloc(1, sizeof *created);
    if (!created)
        return WISP_ERROR_MEMORY;
    created->host = *host;
    created->backlog.limit = BACKLOG_BYTES;
    for (uint32_t slot = 0; slot < BUILT_IN_SLOTS; slot++) {
        if (!add_built_in(created, slot)) {
            wisp_destroy_library(created);
            return WISP_ERROR_MEMORY;
        }
    }
    *library = created;
    return WISP_OK;
}

void wisp_destroy_library(wisp_library *library) {
    if (!library)
        return;
    for (size_t i = 0; i < library->assets.count; i++)
        asset_clear(library, &library->assets.items[i]);
    background_stop(library);
    free(library->assets.items);
    free(library);
}

wisp_sprite wisp_find_sprite(const wisp_library *library, const char *name) {
    for (uint32_t i = name ? library->buckets[bucket_of(name)] : 0; i != 0;) {
        const Asset *asset = &library->assets.items[i];
        if (asset->skin == 0 && strcmp(asset->name, name) == 0)
            return (wisp_sprite){asset->id};
        i = asset->next_in_bucket;
    }
    return (wisp_sprite){0};
}

// Each flag goes the way of whichever load asked for more.
static wisp_status load_again(wisp_library *library, Asset *asset, uint32_t flags, bool on_demand) {
    const uint32_t before = asset->flags;
    asset->flags = (before & flags & WISP_LOAD_NO_SETTINGS) |
                   ((before | flags) & ~(uint32_t)WISP_LOAD_NO_SETTINGS);
    const bool asks_more = asset->flags != before;
    if (asset->sprite && asks_more) {
        asset_drop_skins(library, asset); // they are composed again, under the new flags
        asset->revision = ++library->revision;
        if (!asset_restore_pixels(asset, &library->host))
            return WISP_ERROR_MEMORY;
    }
    const bool lacks = !asset->sprite || (before & ~asset->flags & WISP_LOAD_NO_SETTINGS);
    wisp_status status = WISP_OK;
    if (asset->load ? asks_more : lacks && on_demand)
        status = background_start(library, asset);
    if (on_demand || status != WISP_OK)
        return status;
    if (!asset->load)
        return lacks ? load_now(library, asset) : WISP_OK;
    status = background_finish(library, asset, lacks ? WISP_LOG_ERROR : WISP_LOG_WARNING);
    return lacks ? status : WISP_OK;
}

wisp_status wisp_load_sprite(wisp_library *library, const char *name, uint32_t flags,
                             wisp_sprite *sprite) {
    const uint32_t known_flags =
        WISP_LOAD_NO_SETTINGS | WISP_LOAD_KEEP_PIXELS | WISP_LOAD_FULL_SIZE | WISP_LOAD_ON_DEMAND;
    if (sprite)
        *sprite = (wisp_sprite){0};
    if (!library || !name || !sprite || flags & ~known_flags)
        return WISP_ERROR_ARGUMENT;
    Asset *known = library_asset(library, wisp_find_sprite(library, name));
    Asset *asset = known ? known : library_claim_slot(library, name);
    *sprite = (wisp_sprite){asset ? asset->id : 0};
    if (!asset)
        return WISP_ERROR_MEMORY;
    asset->references++;
    const bool on_demand = flags & WISP_LOAD_ON_DEMAND;
    flags &= ~(uint32_t)WISP_LOAD_ON_DEMAND;
    if (known)
        return load_again(library, asset, flags, on_demand);
    asset->flags = flags;
    return on_demand ? background_start(library, asset) : load_now(library, asset);
}

void wisp_unload_sprite(wisp_library *library, wisp_sprite sprite) {
    Asset *asset = library_asset(library, sprite);
    if (asset && asset->skin == 0 && --asset->references == 0) {
        asset_clear(library, asset);
        library->revision++;
        background_reap(library); // for a host that never polls
    }
}

static wisp_status reload(wisp_library *library, wisp_sprite sprite, bool in_background) {
    Asset *asset = library_asset(library, sprite);
    if (!asset)
        return WISP_ERROR_NOT_LOADED;
    if (asset->skin > 0)
        return WISP_ERROR_ARGUMENT;
    asset->last_failure = (Hash){0};
    return in_background ? background_start(library, asset) : load_now(library, asset);
}

wisp_status wisp_reload_sprite(wisp_library *library, wisp_sprite sprite) {
    return reload(library, sprite, false);
}

wisp_status wisp_refresh_sprite(wisp_library *library, wisp_sprite sprite) {
    return reload(library, sprite, true);
}
