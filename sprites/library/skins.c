// The public calls about skins. A sprite is its own first skin. Each other skin, once it is used,
// is an asset that borrows the sprite's source, so the atlas and the budget treat it like any
// sprite.
#include "sprites/library/assets.h"
#include "sprites/library/slots.h"
#include "sprites/library/validate.h"
#include "sprites/load/build.h"

#include <stdlib.h>

static wisp_status compose_skin(wisp_library *library, wisp_sprite sprite, uint32_t number) {
    Asset *owner = library_asset(library, sprite);
    const size_t count = owner->sprite->skins.count;
    if (!ARRAY_RESERVE(owner->skins, count))
        return WISP_ERROR_MEMORY;
    while (owner->skins.count < count)
        owner->skins.items[owner->skins.count++] = (wisp_sprite){0};
    char *name = text_format("%s, skin %s", owner->name, owner->sprite->skins.items[number]);
    Asset *skin = name ? asset_create(library, name, owner->flags, number) : NULL;
    free(name);
    if (!skin)
        return WISP_ERROR_MEMORY;

    owner = library_asset(library, sprite); // creating the skin may have moved the assets
    owner->skins.items[number] = (wisp_sprite){skin->id};
    skin->source = owner->source;
    Report report = {.file = skin->name};
    Sprite *built = source_build(skin->source, number, &library->host, &report);
    if (built)
        asset_install(library, skin, built);
    else
        host_log(&library->host, WISP_LOG_ERROR, "%s: %s", skin->name, report.cause);
    asset_validate(library, owner);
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
    if (!skin)
        return REFUSE_ARGUMENT(host_or_null(library), "skin is null");
    const wisp_sprite_info *info = wisp_get_sprite(library, sprite);
    *skin = -1;
    for (uint32_t i = 0; info && name && *skin < 0 && i < info->skin_count; i++)
        if (strcmp(info->skins[i], name) == 0)
            *skin = (int32_t)i;
    return info ? WISP_OK : WISP_ERROR_NOT_LOADED;
}
