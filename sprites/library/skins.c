#include "sprites/library/skins.h"

#include "common/allocator.h"
#include "sprites/library/assets.h"
#include "sprites/library/loading.h"
#include "sprites/library/slots.h"
#include "sprites/library/validate.h"
#include "sprites/library/versions.h"
#include "sprites/library/workers.h"

static wisp_status start_job(wisp_library *library, const Asset *owner, Asset *skin,
                             bool may_defer) {
    LoadJob job;
    if (version_begin_job(&job, library, skin, LOAD_SKIN)) {
        job.earlier = sprite_retain(owner->sprite);
        BackgroundLoad *load = may_defer && is_worth_a_worker(library, owner->sprite)
                                   ? workers_add(library, &job, (wisp_sprite){skin->id})
                                   : NULL;
        if (load) {
            asset_set_load(library, skin, load);
            return WISP_OK;
        }
        load_job_build(&job, &library->host);
    }
    const wisp_status status = loading_install_skin(library, skin, &job);
    load_job_free(&job);
    return status;
}

static wisp_status compose_skin(wisp_library *library, wisp_sprite sprite, uint32_t number,
                                bool may_defer) {
    Asset *owner = library_asset(library, sprite);
    const size_t count = owner->sprite->skins.count;
    if (!ARRAY_RESERVE(owner->skins, count))
        return WISP_ERROR_MEMORY;
    while (owner->skins.count < count)
        owner->skins.items[owner->skins.count++] = (wisp_sprite){0};
    char *name = text_format("%s, skin %s", owner->name, owner->sprite->skins.items[number]);
    Asset *skin = name ? asset_create(library, name, owner->flags, number) : NULL;
    memory_free(name);
    if (!skin)
        return WISP_ERROR_MEMORY;

    owner = library_asset(library, sprite); // creating the skin may have moved the assets
    owner->skins.items[number] = (wisp_sprite){skin->id};
    skin->source = owner->source;
    const wisp_status status = start_job(library, owner, skin, may_defer);
    asset_validate(library, owner);
    return status;
}

static bool is_further_skin(const Asset *owner, int32_t skin) {
    return skin > 0 && (size_t)skin < owner->sprite->skins.count && owner->skin == 0;
}

void library_request_skin(wisp_library *library, wisp_sprite sprite, int32_t skin) {
    const Asset *owner = library_asset(library, sprite);
    if (owner && owner->sprite && is_further_skin(owner, skin) &&
        library_skin(library, sprite, skin).id == sprite.id)
        compose_skin(library, sprite, (uint32_t)skin, true);
}

void library_poll_skins(wisp_library *library, bool waits) {
    loading_poll_skins(library, waits);
}

wisp_status wisp_load_skin(wisp_library *library, wisp_sprite sprite, int32_t skin,
                           wisp_sprite *skinned) {
    const Asset *owner = library_asset(library, sprite);
    if (skinned)
        *skinned = sprite;
    if (!owner || !owner->sprite)
        return WISP_ERROR_NOT_LOADED;
    if (!is_further_skin(owner, skin))
        return WISP_OK;
    Asset *known = library_asset(library, library_skin(library, sprite, skin));
    const wisp_status status = known == owner ? compose_skin(library, sprite, (uint32_t)skin, false)
                                              : loading_finish(library, known, WISP_LOG_ERROR);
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
