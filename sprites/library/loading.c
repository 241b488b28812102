#include "sprites/library/loading.h"

#include "sprites/library/assets.h"
#include "sprites/library/events.h"
#include "sprites/library/validate.h"
#include "sprites/library/workers.h"

#include "sprites/platform/platform.h"
#include <stdlib.h>

// Without workers, wisp_poll_load starts no further load once a frame has spent this long on them.
static const double POLL_SECONDS = 0.004;

// A refresh keeps the overrides, and rebuilds the skins that are in use. Returns false if memory
// runs out. Free the job either way.
static bool prepare_job(LoadJob *job, wisp_library *library, const Asset *asset, bool is_refresh) {
    const cJSON *overrides = asset->sprite && is_refresh ? asset->source->overrides : NULL;
    *job = (LoadJob){.name = text_copy(asset->name),
                     .flags = asset->flags,
                     .is_refresh = is_refresh,
                     .overrides = cJSON_Duplicate(overrides, true),
                     .backlog = &library->backlog};
    job->report.file = job->name;
    if (asset->sprite)
        job->previous = describe_version(asset->source, asset->sprite);
    bool has_memory = job->name && (job->overrides || !overrides);
    for (size_t i = 0; has_memory && is_refresh && i < asset->skins.count; i++)
        has_memory =
            ARRAY_PUSH(job->skins, (PreparedSkin){.is_wanted = asset->skins.items[i].id != 0});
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
            asset_install(library, skin, job->skins.items[i].sprite);
            job->skins.items[i].sprite = NULL;
        } else {
            asset_destroy(library, skin);
            asset->skins.items[i] = (wisp_sprite){0};
        }
    }
    asset->skins.count = MIN(asset->skins.count, job->sprite->skins.count);
}

// A failure that is the same as the asset's last one is not logged again.
static void log_failure(const wisp_library *library, Asset *asset, const Report *report,
                        wisp_log_level level) {
    const Hash failure = report->status == WISP_OK
                             ? (Hash){0}
                             : hash_text(hash_number((Hash){0}, level), report->cause);
    if (report->status != WISP_OK && !hash_equal(failure, asset->last_failure))
        host_log(&library->host, level, "%s: %s%s", asset->name, report->cause,
                 asset->sprite ? "; keeping the version that is loaded" : "");
    asset->last_failure = failure;
}

// Moves the job's result into the asset, and logs its messages. A failure is logged at `level`.
static wisp_status install_result(wisp_library *library, Asset *asset, LoadJob *job,
                                  wisp_log_level level) {
    file_names_free(&asset->files);
    asset->files = job->files;
    job->files = (FileNames){0};
    log_failure(library, asset, &job->report, level);
    if (!job->sprite)
        return job->report.status;

    sprite_log_messages(job->sprite, NULL, &library->host);
    if (!job->source->overrides)
        asset_forget_overrides(asset);
    SpriteSource *replaced = asset->source;
    asset->source = job->source;
    renew_skins(library, asset, job);
    asset_install(library, asset, job->sprite);
    workers_discard(library, NULL, replaced);
    job->source = NULL;
    job->sprite = NULL;
    asset_validate(library, asset);
    return WISP_OK;
}

wisp_status loading_start(wisp_library *library, Asset *asset) {
    if (asset->load && !asset->load->is_claimed && asset->load->job.flags == asset->flags)
        return WISP_OK; // that load has not read anything yet, so it will see the latest files
    LoadJob job;
    BackgroundLoad *load = prepare_job(&job, library, asset, true)
                               ? workers_add(library, &job, (wisp_sprite){asset->id})
                               : NULL;
    if (!load) {
        load_job_free(&job);
        host_log(&library->host, WISP_LOG_ERROR, "%s: out of memory", asset->name);
        return WISP_ERROR_MEMORY;
    }
    asset_set_load(library, asset, load);
    return WISP_OK;
}

// Whether one of the files that the load read has changed while it ran.
static bool is_outdated(const BackgroundLoad *load) {
    for (size_t i = 0; i < load->changed.count; i++)
        if (file_names_depend_on(&load->job.files, load->changed.items[i]))
            return true;
    return false;
}

// Ends a background load that has run. One that is outdated starts again instead.
static wisp_status conclude_load(wisp_library *library, Asset *asset, wisp_log_level level) {
    BackgroundLoad *load = asset->load;
    if (is_outdated(load) && loading_start(library, asset) == WISP_OK)
        return WISP_OK;
    const bool was_ready = asset->sprite != NULL, is_new = load->job.sprite != NULL;
    const wisp_status status = install_result(library, asset, &load->job, level);
    asset_set_load(library, asset, NULL);
    if (is_new || status != WISP_OK)
        events_add(library, asset, status, was_ready);
    return status;
}

wisp_status loading_finish(wisp_library *library, Asset *asset, wisp_log_level level) {
    wisp_status status = WISP_OK;
    while (asset->load) {
        if (!workers_claim_and_run(asset->load))
            workers_await(library, asset->load);
        status = conclude_load(library, asset, level);
    }
    return status;
}

wisp_status loading_run_now(wisp_library *library, Asset *asset) {
    const bool was_ready = asset->sprite != NULL, host_expects_event = asset->load != NULL;
    asset_set_load(library, asset, NULL);
    workers_reap(library); // in case the host never polls
    LoadJob job;
    if (prepare_job(&job, library, asset, false)) {
        load_job_read(&job, &library->host);
        load_job_build(&job, &library->host);
    }
    const wisp_status status = install_result(library, asset, &job, WISP_LOG_ERROR);
    load_job_free(&job);
    if (host_expects_event)
        events_add(library, asset, status, was_ready);
    return status;
}

void wisp_finish_loads(wisp_library *library) {
    if (library->loads.count == 0)
        return;
    // The workers start from the oldest, so this thread helps from the newest.
    for (size_t i = library->loads.count; i-- > 0;)
        workers_claim_and_run(library->loads.items[i]);
    for (size_t i = 0; i < library->assets.count; i++)
        if (library->assets.items[i].load)
            loading_finish(library, &library->assets.items[i], WISP_LOG_WARNING);
    workers_drain(library);
    library_validate(library);
}

// Returns whether the load has run. If no worker has it and this frame has time left, it runs here.
static bool has_run(wisp_library *library, BackgroundLoad *load) {
    if (load->ticket && !load->worker_has_ended)
        return false;
    workers_await(library, load);
    if (!load->is_claimed && library->polled_seconds < POLL_SECONDS) {
        const double start = clock_seconds();
        workers_claim_and_run(load);
        library->polled_seconds += clock_seconds() - start;
    }
    return load->is_claimed;
}

bool wisp_poll_load(wisp_library *library, wisp_load_event *event) {
    for (size_t i = 0; library->events.count == 0 && i < library->loads.count; i++) {
        BackgroundLoad *load = library->loads.items[i];
        if (load->owner.id && has_run(library, load))
            conclude_load(library, library_asset(library, load->owner), WISP_LOG_WARNING);
    }
    if (library->events.count == 0) {
        workers_reap(library);
        library->polled_seconds = 0;
        return false;
    }
    if (event)
        *event = library->events.items[0];
    ARRAY_REMOVE(library->events, 0);
    return true;
}

uint32_t wisp_count_pending_loads(const wisp_library *library) {
    uint32_t count = 0;
    for (size_t i = 0; i < library->loads.count; i++)
        count += library->loads.items[i]->owner.id != 0;
    return count;
}

// Returns false if memory runs out.
static bool remember_change(BackgroundLoad *load, const char *name) {
    char *copy = text_copy(name);
    if (copy && ARRAY_PUSH(load->changed, copy))
        return true;
    free(copy);
    return false;
}

void wisp_file_changed(wisp_library *library, const char *name) {
    for (size_t i = BUILT_IN_SLOTS; i < library->assets.count; i++) {
        Asset *asset = &library->assets.items[i];
        if (!asset->name || asset->skin > 0)
            continue;
        // Which files a running load reads is known only once it has ended, so it keeps the name.
        if (!name || file_names_depend_on(&asset->files, name) ||
            (asset->load && asset->load->is_claimed && !remember_change(asset->load, name)))
            loading_start(library, asset);
    }
}
