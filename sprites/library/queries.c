// The public calls that ask about a sprite, a collection or the palette, and change nothing.
#include "sprites/library/library.h"
#include "sprites/load/collection.h"
#include "sprites/load/inspect.h"
#include "sprites/load/owners.h"

static const Sprite *loaded_sprite(const wisp_library *library, wisp_sprite sprite) {
    const Asset *asset = library_asset(library, sprite);
    return asset ? asset->sprite : NULL;
}

const wisp_sprite_info *wisp_get_sprite(const wisp_library *library, wisp_sprite sprite) {
    const Sprite *loaded = loaded_sprite(library, sprite);
    return loaded ? &loaded->info : NULL;
}

wisp_state wisp_get_state(const wisp_library *library, wisp_sprite sprite) {
    const Asset *asset = library_asset(library, sprite);
    if (!asset)
        return WISP_STATE_NONE;
    if (asset_is_loading(asset))
        return WISP_STATE_LOADING;
    return asset->sprite ? WISP_STATE_READY : WISP_STATE_FAILED;
}

const char *wisp_get_file(const wisp_library *library, wisp_sprite sprite, uint32_t index) {
    const Asset *asset = library_asset(library, sprite);
    return asset && index < asset->files.list.count ? asset->files.list.items[index] : NULL;
}

const wisp_image_info *wisp_get_image(const wisp_library *library, wisp_sprite sprite,
                                      uint32_t index) {
    const Sprite *loaded = loaded_sprite(library, sprite);
    return loaded && index < loaded->images.count ? &loaded->images.items[index].info : NULL;
}

const wisp_region_info *wisp_get_region(const wisp_library *library, wisp_sprite sprite,
                                        uint32_t index) {
    const Sprite *loaded = loaded_sprite(library, sprite);
    return loaded && index < loaded->regions.count ? &loaded->regions.items[index] : NULL;
}

const wisp_sequence_info *wisp_get_sequence(const wisp_library *library, wisp_sprite sprite,
                                            int32_t frame) {
    const Sprite *loaded = loaded_sprite(library, sprite);
    return loaded ? &sprite_sequence(loaded, frame)->info : NULL;
}

wisp_status wisp_find_sequence(const wisp_library *library, wisp_sprite sprite, const char *name,
                               int32_t *frame) {
    if (!frame)
        return REFUSE_ARGUMENT(host_or_null(library), "frame is null");
    *frame = -1;
    const Sprite *loaded = loaded_sprite(library, sprite);
    if (!loaded)
        return WISP_ERROR_NOT_LOADED;
    for (size_t i = 0; name && *name && *frame < 0 && i < loaded->sequences.count; i++)
        if (strcmp(loaded->sequences.items[i].info.name, name) == 0)
            *frame = (int32_t)i;
    return WISP_OK;
}

const wisp_layer_info *wisp_get_layer(const wisp_library *library, wisp_sprite sprite,
                                      uint32_t index) {
    const Sprite *loaded = loaded_sprite(library, sprite);
    return loaded && index < loaded->layers.count ? &loaded->layers.items[index] : NULL;
}

int32_t wisp_get_sequence_image(const wisp_library *library, wisp_sprite sprite, int32_t frame,
                                uint32_t view, uint32_t step) {
    const Sprite *loaded = loaded_sprite(library, sprite);
    const Sequence *sequence = loaded ? sprite_sequence(loaded, frame) : NULL;
    if (!sequence || view >= sequence->info.rotations || step >= sequence->info.steps)
        return -1;
    return sequence->cells[view * sequence->info.steps + step].image;
}

static wisp_status list_collection(const wisp_library *library, const char *call, const char *name,
                                   void (*found)(void *user, const char *inner_name), void *user) {
    if (!library || !name || !found)
        return refuse_argument(host_or_null(library), call, "%s is null", name ? "found" : "name");
    Report report = {.file = name};
    if (!collection_list(&(Fetcher){.host = &library->host}, name, found, user, &report))
        host_log(&library->host, WISP_LOG_ERROR, "%s: %s", name, report.cause);
    return report.status;
}

wisp_status wisp_list_collection(const wisp_library *library, const char *name,
                                 void (*found)(void *user, const char *inner_name), void *user) {
    return list_collection(library, __func__, name, found, user);
}

wisp_status wisp_list_wad(const wisp_library *library, const char *name,
                          void (*found)(void *user, const char *prefix), void *user) {
    return list_collection(library, __func__, name, found, user);
}

wisp_name_kind wisp_inspect_name(const wisp_library *library, const char *name) {
    if (library && name)
        return inspect_name(&(Fetcher){.host = &library->host}, name, &(Report){0});
    REFUSE_ARGUMENT(host_or_null(library), "name is null");
    return WISP_NAME_OTHER;
}

wisp_status wisp_find_owners(const wisp_library *library, const char *root,
                             const char *const *files, uint32_t count,
                             void (*found)(void *user, uint32_t index, const char *sprite),
                             void *user) {
    if (!library || !root || !found)
        return REFUSE_ARGUMENT(host_or_null(library), "%s is null", root ? "found" : "root");
    for (uint32_t i = 0; i < count; i++)
        if (!files || !files[i])
            return REFUSE_ARGUMENT(&library->host, "files[%u] is null", i);
    OwnerSearch search = {.fetcher = {.host = &library->host}, .root = root};
    for (uint32_t i = 0; i < count && search.report.status == WISP_OK; i++) {
        const char *owner = owner_search_find(&search, files[i]);
        if (owner && search.report.status == WISP_OK)
            found(user, i, owner);
    }
    owner_search_free(&search);
    if (search.report.status != WISP_OK)
        host_log(&library->host, WISP_LOG_ERROR, "%s: %s", __func__, search.report.cause);
    return search.report.status;
}

void wisp_read_palette(const wisp_library *library, uint8_t rgb[768]) {
    SpritePalette palette = {0};
    palette_read_game(&palette, &(Fetcher){.host = &library->host});
    memcpy(rgb, palette.rgb, sizeof palette.rgb);
    Report report = {0};
    palette_warn(&palette, &report);
    warnings_log(&report.warnings, &library->host);
    warnings_free(&report.warnings);
}
