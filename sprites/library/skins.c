// Skins. A sprite is its own first skin. Each other one, once used, is an asset that borrows the
// sprite's source, so the atlas and the budget treat it like any sprite.
#include "sprites/library/library.h"

#include <stdlib.h>

void asset_drop_skins(wisp_library *library, Asset *asset) {
    for (size_t i = 0; i < asset->skins.count; i++) {
        Asset *skin = library_asset(library, asset->skins.items[i]);
        if (skin)
            asset_clear(library, skin);
    }
    asset->skins.count = 0;
}

bool asset_list_skins(const Asset *asset, SpareSkins *skins) {
    for (size_t i = 0; i < asset->skins.count; i++)
        if (!ARRAY_PUSH(*skins, (SpareSkin){.is_wanted = asset->skins.items[i].id != 0}))
            return false;
    return true;
}

void asset_renew_skins(wisp_library *library, Asset *asset, const Sprite *next, SpareSkins *skins) {
    for (size_t i = 0; i < asset->skins.count; i++) {
        Asset *skin = library_asset(library, asset->skins.items[i]);
        if (!skin)
            continue;
        if (i < skins->count && skins->items[i].sprite &&
            strcmp(asset->sprite->skins.items[i], next->skins.items[i]) == 0) {
            skin->source = asset->source;
            asset_install(library, skin, skins->items[i].sprite);
            skins->items[i].sprite = NULL;
        } else {
            asset_clear(library, skin);
            asset->skins.items[i] = (wisp_sprite){0};
        }
    }
    asset->skins.count = MIN(asset->skins.count, next->skins.count);
}

static wisp_status compose_skin(wisp_library *library, wisp_sprite sprite, uint32_t number) {
    Asset *owner = library_asset(library, sprite);
    const size_t count = owner->sprite->skins.count;
    if (!ARRAY_RESERVE(owner->skins, count))
        return WISP_ERROR_MEMORY;
    while (owner->skins.count < count)
        owner->skins.items[owner->skins.count++] = (wisp_sprite){0};
    char *name = text_format("%s, skin %s", owner->name, owner->sprite->skins.items[number]);
    Asset *skin = name ? library_claim_slot(library, name) : NULL;
    free(name);
    if (!skin)
        return WISP_ERROR_MEMORY;

    owner = library_asset(library, sprite); // the table may have moved
    owner->skins.items[number] = (wisp_sprite){skin->id};
    skin->skin = number;
    skin->flags = owner->flags;
    skin->source = owner->source;
    Report report = {.file = skin->name};
    Sprite *built = source_build(skin->source, number, &library->host, &report);
    if (built)
        asset_install(library, skin, built);
    else
        host_log(&library->host, WISP_LOG_ERROR, "%s: %s", skin->name, report.cause);
    return report.status;
}

wisp_status wisp_load_skin(wisp_library *library, wisp_sprite sprite, int32_t skin,
                           wisp_sprite *skinned) {
    const Asset *owner = library_asset(library, sprite);
    if (skinned)
        *skinned = sprite;
    if (!owner || !owner->sprite)
        return WISP_ERROR_NOT_LOADED;
    if (skin <= 0 || (size_t)skin >= owner->sprite->skins.count || owner->skin > 0)
        return WISP_OK;
    const bool is_new = (size_t)skin >= owner->skins.count || !owner->skins.items[skin].id;
    const wisp_status status = is_new ? compose_skin(library, sprite, (uint32_t)skin) : WISP_OK;
    if (skinned)
        *skinned = library_skin(library, sprite, skin);
    const bool has_failed = !wisp_get_sprite(library, library_skin(library, sprite, skin));
    return status == WISP_OK && has_failed ? WISP_ERROR_NOT_LOADED : status;
}

wisp_status wisp_find_skin(const wisp_library *library, wisp_sprite sprite, const char *name,
                           int32_t *skin) {
    const wisp_sprite_info *info = wisp_get_sprite(library, sprite);
    if (!skin)
        return WISP_ERROR_ARGUMENT;
    *skin = -1;
    for (uint32_t i = 0; info && name && *skin < 0 && i < info->skin_count; i++)
        if (strcmp(info->skins[i], name) == 0)
            *skin = (int32_t)i;
    return info ? WISP_OK : WISP_ERROR_NOT_LOADED;
}
