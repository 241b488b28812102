// The public calls that create and destroy a library, and that take and drop references to sprites.
#include "common/allocator.h"
#include "sprites/library/assets.h"
#include "sprites/library/built_in.h"
#include "sprites/library/loading.h"
#include "sprites/library/validate.h"
#include "sprites/library/workers.h"
#include "sprites/load/build.h"

#include <assert.h>

enum { BACKLOG_BYTES = 512 << 20 };

static bool add_built_in(wisp_library *library, uint32_t slot) {
    Asset *asset = asset_create(library, "(built in)", WISP_LOAD_FULL_SIZE, 0);
    if (!asset)
        return false;
    asset->source = memory_zeroed(1, sizeof *asset->source);
    if (!asset->source || !built_in_source(asset->source, slot))
        return false;
    Sprite *sprite = source_build(asset->source, 0, &library->host, &(Report){.file = asset->name});
    if (sprite)
        asset_install(library, asset, sprite);
    return sprite != NULL;
}

// Returns what is wrong with the host, or null.
static const char *host_fault(const wisp_host *host) {
    if (!host)
        return "host is null";
    if (!host->read_file)
        return "host->read_file is null";
    if (!host->start_job != !host->finish_job)
        return "host->start_job and host->finish_job must be given together";
    if (!host->read_cache != !host->write_cache || !host->read_cache != !host->release_cache)
        return "host->read_cache, host->release_cache and host->write_cache must be given together";
    for (size_t i = 0; i < COUNT_OF(host->reserved); i++)
        if (host->reserved[i])
            return "host->reserved is not zero";
    return NULL;
}

wisp_status wisp_create_library(const wisp_host *host, wisp_library **library) {
    if (!library)
        return REFUSE_ARGUMENT(host, "library is null");
    *library = NULL;
    const char *fault = host_fault(host);
    if (fault)
        return REFUSE_ARGUMENT(host, "%s", fault);
    wisp_library *created = memory_zeroed(1, sizeof *created);
    if (!created)
        return WISP_ERROR_MEMORY;
    created->host = *host;
    created->last_changed = NO_SLOT;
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
    library_validate(library);
    for (size_t i = 0; i < library->assets.count; i++)
        if (library->assets.items[i].name)
            asset_destroy(library, &library->assets.items[i]);
    workers_drain(library);
    assert(library->events.count == 0);
    memory_free(library->loads.items);
    memory_free(library->events.items);
    memory_free(library->assets.items);
    memory_free(library->changes.items);
    index_free(&library->names);
    memory_free(library);
}

wisp_sprite wisp_find_sprite(const wisp_library *library, const char *name) {
    const size_t slot = name ? index_find(&library->names, exact_name_key(name)) : INDEX_NONE;
    return (wisp_sprite){slot == INDEX_NONE ? 0 : library->assets.items[slot].id};
}

// Flags add up, except that WISP_LOAD_NO_SETTINGS holds only if every load has given it.
static uint32_t merge_flags(uint32_t a, uint32_t b) {
    return ((a | b) & ~(uint32_t)WISP_LOAD_NO_SETTINGS) | (a & b & WISP_LOAD_NO_SETTINGS);
}

// Serves a further load of a name that has a slot already.
static wisp_status load_again(wisp_library *library, Asset *asset, uint32_t flags, bool on_demand) {
    const uint32_t merged = merge_flags(asset->flags, flags);
    const bool has_new_flags = merged != asset->flags;
    const bool needs_reading = !asset->sprite || (asset->flags & ~merged & WISP_LOAD_NO_SETTINGS);
    if (has_new_flags && !asset_set_flags(library, asset, merged))
        return WISP_ERROR_MEMORY;
    wisp_status status = WISP_OK;
    if (asset->load ? has_new_flags : needs_reading && on_demand)
        status = loading_start(library, asset);
    if (on_demand || status != WISP_OK)
        return status;
    if (!asset->load)
        return needs_reading ? loading_run_now(library, asset) : WISP_OK;
    status = loading_finish(library, asset, needs_reading ? WISP_LOG_ERROR : WISP_LOG_WARNING);
    return needs_reading ? status : WISP_OK;
}

wisp_status wisp_load_sprite(wisp_library *library, const char *name, uint32_t flags,
                             wisp_sprite *sprite) {
    const uint32_t known_flags =
        WISP_LOAD_NO_SETTINGS | WISP_LOAD_KEEP_PIXELS | WISP_LOAD_FULL_SIZE | WISP_LOAD_ON_DEMAND;
    if (sprite)
        *sprite = (wisp_sprite){0};
    if (!library || !name || !sprite)
        return REFUSE_ARGUMENT(host_or_null(library), "%s is null", name ? "sprite" : "name");
    if (flags & ~known_flags)
        return REFUSE_ARGUMENT(&library->host, "flags has the unknown bits 0x%x",
                               flags & ~known_flags);
    const bool on_demand = flags & WISP_LOAD_ON_DEMAND;
    flags &= ~(uint32_t)WISP_LOAD_ON_DEMAND;
    Asset *known = library_asset(library, wisp_find_sprite(library, name));
    Asset *asset = known ? known : asset_create(library, name, flags, 0);
    if (!asset)
        return WISP_ERROR_MEMORY;
    *sprite = (wisp_sprite){asset->id};
    asset->references++;
    asset_validate(library, asset);
    if (known)
        return load_again(library, asset, flags, on_demand);
    return on_demand ? loading_start(library, asset) : loading_run_now(library, asset);
}

void wisp_unload_sprite(wisp_library *library, wisp_sprite sprite) {
    Asset *asset = library_asset(library, sprite);
    if (!asset || asset->skin > 0)
        return;
    assert(asset->references > 0);
    if (--asset->references > 0)
        return;
    asset_destroy(library, asset);
    asset_validate(library, asset);
    workers_reap(library); // in case the host never polls
}

static wisp_status reload(wisp_library *library, wisp_sprite sprite, const char *call,
                          wisp_status (*load)(wisp_library *library, Asset *asset)) {
    Asset *asset = library_asset(library, sprite);
    if (!asset)
        return WISP_ERROR_NOT_LOADED;
    if (asset->skin > 0)
        return refuse_argument(&library->host, call, "sprite is the handle of a skin");
    asset->last_failure = (Hash){0}; // the host has asked, so it hears of a repeated failure too
    return load(library, asset);
}

wisp_status wisp_reload_sprite(wisp_library *library, wisp_sprite sprite) {
    return reload(library, sprite, __func__, loading_run_now);
}

wisp_status wisp_refresh_sprite(wisp_library *library, wisp_sprite sprite) {
    return reload(library, sprite, __func__, loading_start);
}
