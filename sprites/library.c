#include "sprites/library.h"

#include "sprites/settings/values.h"

#include <stdlib.h>

static void destroy_source(Source *source) {
    if (source)
        source_free(source);
    free(source);
}

void asset_clear(wisp_library *library, Asset *asset) {
    asset_drop_skins(library, asset);
    free(asset->skins.items);
    sprite_destroy(asset->sprite);
    if (asset->skin == 0)
        destroy_source(asset->source);
    free(asset->name);
    *asset = (Asset){.id = asset->id};
}

bool asset_restore_pixels(Asset *asset, const wisp_host *host) {
    Sprite *sprite = asset->sprite;
    if (!sprite->images.items[0].pixels) {
        Sprite *twin =
            source_build(asset->source, asset->skin, host, &(Report){.file = asset->name});
        const bool is_twin = twin && twin->images.count == sprite->images.count;
        for (size_t i = 0; is_twin && i < sprite->images.count; i++) {
            sprite->images.items[i].pixels = twin->images.items[i].pixels;
            twin->images.items[i].pixels = NULL;
        }
        sprite_destroy(twin);
        if (!is_twin)
            return false;
    }
    for (size_t i = 0; asset->flags & WISP_LOAD_KEEP_PIXELS && i < sprite->images.count; i++)
        sprite->images.items[i].info.pixels = (const uint8_t *)sprite->images.items[i].pixels;
    return true;
}

void asset_release_pixels(Asset *asset) {
    if (!(asset->flags & WISP_LOAD_KEEP_PIXELS))
        sprite_drop_pixels(asset->sprite);
}

void asset_install(wisp_library *library, Asset *asset, Sprite *sprite) {
    asset_drop_skins(library, asset);
    sprite_destroy(asset->sprite);
    asset->sprite = sprite;
    asset->revision = ++library->revision;
    asset->last_failure = (Hash){0};
    asset_restore_pixels(asset, &library->host); // they are there; this shows them if asked to
    if (library->renderer_count == 0)
        asset_release_pixels(asset);
}

static wisp_status log_failure(const wisp_library *library, const Report *report) {
    host_log(&library->host, WISP_LOG_ERROR, "%s: %s", report->file, report->cause);
    return report->status;
}

static wisp_status log_failure_once(const wisp_library *library, Asset *asset,
                                    const Report *report) {
    Hash failure = {0};
    for (const char *c = report->cause; *c; c++)
        failure = hash_add(failure, (uint8_t)*c);
    if (!hash_equal(failure, asset->last_failure))
        log_failure(library, report);
    asset->last_failure = failure;
    return report->status;
}

// What may not replace a sprite that is whole: a save that is still being written looks like this.
static bool check_replacement(const Asset *asset, const Sprite *sprite, Report *report) {
    if (!asset->sprite || asset->sprite->info.damaged || !sprite->info.damaged)
        return true;
    return report_fail(report, WISP_ERROR_DAMAGED,
                       "the file is damaged or cut short; keeping the version that is loaded");
}

static wisp_status read_asset(wisp_library *library, Asset *asset) {
    Report report = {.file = asset->name};
    Source *source = calloc(1, sizeof *source);
    Sprite *sprite = NULL;
    if (!source)
        report_no_memory(&report);
    else if (source_read(source, library, !(asset->flags & WISP_LOAD_NO_SETTINGS), &report))
        sprite = source_build(source, 0, &library->host, &report);
    if (!sprite || !check_replacement(asset, sprite, &report)) {
        sprite_destroy(sprite);
        destroy_source(source);
        return log_failure_once(library, asset, &report);
    }
    for (size_t i = 0; i < sprite->warnings.count; i++)
        host_log(&library->host, WISP_LOG_WARNING, "%s", sprite->warnings.items[i]);
    destroy_source(asset->source);
    asset->source = source;
    asset_install(library, asset, sprite);
    return WISP_OK;
}

Asset *library_claim_slot(wisp_library *library, const char *name) {
    size_t index = 0;
    while (index < library->assets.count && library->assets.items[index].name)
        index++;
    if (index == library->assets.count &&
        (index > HANDLE_INDEX_MASK || !ARRAY_PUSH(library->assets, (Asset){.id = (uint32_t)index})))
        return NULL;
    Asset *asset = &library->assets.items[index];
    asset->name = text_copy(name);
    asset->id += 1U << HANDLE_INDEX_BITS;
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
    if (!host || !host->read_file)
        return WISP_ERROR_ARGUMENT;
    wisp_library *created = calloc(1, sizeof *created);
    if (!created)
        return WISP_ERROR_MEMORY;
    created->host = *host;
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
    free(library->assets.items);
    free(library);
}

wisp_sprite wisp_find_sprite(const wisp_library *library, const char *name) {
    for (size_t i = BUILT_IN_SLOTS; name && i < library->assets.count; i++) {
        const Asset *asset = &library->assets.items[i];
        if (asset->name && asset->skin == 0 && strcmp(asset->name, name) == 0)
            return (wisp_sprite){asset->id};
    }
    return (wisp_sprite){0};
}

// Each flag goes the way of whichever load asked for more.
static wisp_status load_again(wisp_library *library, Asset *asset, uint32_t flags) {
    const uint32_t before = asset->flags;
    asset->flags = (before & flags & WISP_LOAD_NO_SETTINGS) |
                   ((before | flags) & ~(uint32_t)WISP_LOAD_NO_SETTINGS);
    if (!asset->sprite || (before & ~asset->flags & WISP_LOAD_NO_SETTINGS))
        return read_asset(library, asset);
    if (asset->flags == before)
        return WISP_OK;
    asset_drop_skins(library, asset); // they are composed again, under the new flags
    asset->revision = ++library->revision;
    return asset_restore_pixels(asset, &library->host) ? WISP_OK : WISP_ERROR_MEMORY;
}

wisp_status wisp_load_sprite(wisp_library *library, const char *name, uint32_t flags,
                             wisp_sprite *sprite) {
    if (!library || !name || !sprite)
        return WISP_ERROR_ARGUMENT;
    Asset *known = library_asset(library, wisp_find_sprite(library, name));
    Asset *asset = known ? known : library_claim_slot(library, name);
    *sprite = (wisp_sprite){asset ? asset->id : 0};
    if (!asset)
        return WISP_ERROR_MEMORY;
    asset->references++;
    if (known)
        return load_again(library, asset, flags);
    asset->flags = flags;
    return read_asset(library, asset);
}

void wisp_unload_sprite(wisp_library *library, wisp_sprite sprite) {
    Asset *asset = library_asset(library, sprite);
    if (asset && asset->skin == 0 && --asset->references == 0) {
        asset_clear(library, asset);
        library->revision++;
    }
}

wisp_status wisp_reload_sprite(wisp_library *library, wisp_sprite sprite) {
    Asset *asset = library_asset(library, sprite);
    if (!asset)
        return WISP_ERROR_NOT_LOADED;
    if (asset->skin > 0)
        return WISP_ERROR_ARGUMENT;
    asset->last_failure = (Hash){0};
    return read_asset(library, asset);
}

// A copy of the overrides with one key set, or removed if `json` is null.
static cJSON *amend_overrides(const cJSON *overrides, const char *key, const char *json,
                              Report *report) {
    cJSON *value = json ? json_parse(json, strlen(json), report) : NULL;
    if (json && !value) {
        report_fail(report, WISP_ERROR_SETTING, "the value of \"%.50s\" is not valid JSON", key);
        return NULL;
    }
    cJSON *amended = overrides ? cJSON_Duplicate(overrides, true) : cJSON_CreateObject();
    cJSON_DeleteItemFromObject(amended, key);
    if (amended && (!value || cJSON_AddItemToObject(amended, key, value)))
        return amended;
    cJSON_Delete(value);
    cJSON_Delete(amended);
    report_no_memory(report);
    return NULL;
}

wisp_status wisp_set_setting(wisp_library *library, wisp_sprite sprite, const char *key,
                             const char *json) {
    Asset *asset = library_asset(library, sprite);
    if (!asset || !asset->sprite)
        return WISP_ERROR_NOT_LOADED;
    if (!key || asset->skin > 0)
        return WISP_ERROR_ARGUMENT;
    Report report = {.file = asset->name};
    Source trial = *asset->source;
    trial.overrides = amend_overrides(trial.overrides, key, json, &report);
    if (text_equal(key, "palette"))
        source_read_palette(&trial, library, asset->name);
    Sprite *rebuilt = trial.overrides ? source_build(&trial, 0, &library->host, &report) : NULL;
    if (!rebuilt) {
        cJSON_Delete(trial.overrides);
        return log_failure(library, &report);
    }
    cJSON_Delete(asset->source->overrides);
    *asset->source = trial;
    asset_install(library, asset, rebuilt);
    return WISP_OK;
}
