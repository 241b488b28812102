#include "sprites/library/versions.h"

#include "sprites/library/assets.h"
#include "sprites/library/validate.h"
#include "sprites/library/workers.h"

#include <string.h>

bool version_begin_job(LoadJob *job, wisp_library *library, const Asset *asset, LoadKind kind) {
    *job = (LoadJob){.kind = kind,
                     .name = text_copy(asset->name),
                     .flags = asset->flags,
                     .skin = asset->skin,
                     .backlog = &library->backlog};
    job->report.file = job->name;
    bool has_memory = job->name != NULL;
    if (kind == LOAD_SETTING || kind == LOAD_SKIN) {
        job->source = source_derive(asset->source);
        has_memory = has_memory && job->source;
    }
    if (kind != LOAD_AFRESH && asset->sprite) {
        job->earlier = sprite_retain(asset->sprite);
        has_memory = has_memory && ARRAY_RESERVE(job->skins, asset->skins.count);
        for (size_t i = 0; has_memory && i < asset->skins.count; i++) {
            const Asset *skin = library_asset(library, asset->skins.items[i]);
            job->skins.items[job->skins.count++] = (PreparedSkin){
                .earlier = skin && skin->sprite ? sprite_retain(skin->sprite) : NULL};
        }
    }
    return has_memory || report_no_memory(&job->report);
}

// Each skin that the job has rebuilt under the same name keeps its slot, so that a renderer goes
// from the old version to the new one without a gap. The other skins are dropped.
static void renew_skins(wisp_library *library, Asset *asset, LoadJob *job) {
    for (size_t i = 0; i < asset->skins.count; i++) {
        Asset *skin = library_asset(library, asset->skins.items[i]);
        if (!skin)
            continue;
        if (i < job->skins.count && job->skins.items[i].sprite &&
            strcmp(asset->sprite->skins.items[i], job->sprite->skins.items[i]) == 0) {
            skin->source = asset->source;
            asset_set_load(library, skin, NULL);
            asset_install(library, skin, job->skins.items[i].sprite);
            job->skins.items[i].sprite = NULL;
        } else {
            asset_destroy(library, skin);
            asset->skins.items[i] = (wisp_sprite){0};
        }
    }
    asset->skins.count = MIN(asset->skins.count, job->sprite->skins.count);
}

void version_install(wisp_library *library, Asset *asset, LoadJob *job) {
    SpriteSource *replaced = asset->source;
    asset->source = job->source;
    renew_skins(library, asset, job);
    asset_install(library, asset, job->sprite);
    workers_discard(library, NULL, replaced);
    job->source = NULL;
    job->sprite = NULL;
    asset_validate(library, asset);
}

bool is_worth_a_worker(const wisp_library *library, const Sprite *sprite) {
    enum { PIXELS_WORTH_A_WORKER = 1 << 17 }; // about a millisecond of decoding
    uint64_t pixels = 0;
    for (size_t i = 0; i < sprite->images.count; i++)
        pixels +=
            (uint64_t)sprite->images.items[i].info.width * sprite->images.items[i].info.height;
    return library->host.start_job && pixels > PIXELS_WORTH_A_WORKER;
}
