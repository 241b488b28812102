#include "sprites/library/loading.h"

#include "common/allocator.h"
#include "sprites/library/assets.h"
#include "sprites/library/events.h"
#include "sprites/library/setting_jobs.h"
#include "sprites/library/validate.h"
#include "sprites/library/versions.h"
#include "sprites/library/workers.h"

#include "sprites/platform/platform.h"

// Without workers, wisp_poll_load starts no further load once a frame has spent this long on them.
static const double POLL_SECONDS = 0.004;

// A refresh keeps the overrides. Returns false if memory runs out. Free the job either way.
static bool prepare_job(LoadJob *job, wisp_library *library, const Asset *asset, LoadKind kind) {
    if (!version_begin_job(job, library, asset, kind))
        return false;
    const cJSON *overrides = job->earlier ? asset->source->overrides : NULL;
    job->overrides = cJSON_Duplicate(overrides, true);
    if (asset->sprite)
        job->previous = describe_version(asset->source, asset->sprite);
    return job->overrides || !overrides || report_no_memory(&job->report);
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
        overrides_clear(&asset->overrides);
    version_install(library, asset, job);
    return WISP_OK;
}

wisp_status loading_start(wisp_library *library, Asset *asset) {
    if (asset->load && asset->load->job.kind == LOAD_SETTING) {
        asset->load->needs_refresh = true;
        return WISP_OK;
    }
    if (asset->load && !asset->load->task.is_claimed && asset->load->job.flags == asset->flags)
        return WISP_OK; // that load has not read anything yet, so it will see the latest files
    LoadJob job;
    BackgroundLoad *load = prepare_job(&job, library, asset, LOAD_REFRESH)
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

static wisp_status conclude_reading(wisp_library *library, Asset *asset, wisp_log_level level) {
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

static void conclude_setting(wisp_library *library, Asset *asset) {
    BackgroundLoad *load = asset->load;
    events_add_setting(library, asset, setting_job_conclude(library, asset, &load->job));
    asset_set_load(library, asset, NULL);
    if (load->needs_refresh)
        loading_start(library, asset);
}

wisp_status loading_install_skin(wisp_library *library, Asset *skin, LoadJob *job) {
    if (job->sprite)
        asset_install(library, skin, job->sprite);
    else
        host_log(&library->host, WISP_LOG_ERROR, "%s: %s", skin->name, job->report.cause);
    job->sprite = NULL;
    asset_set_load(library, skin, NULL);
    return job->report.status;
}

// Ends a background load that has run, and goes on to the settings that have waited for it. A load
// that is outdated starts again instead.
static wisp_status conclude_load(wisp_library *library, Asset *asset, wisp_log_level level) {
    wisp_status status = WISP_OK;
    if (asset->load->job.kind == LOAD_SKIN)
        status = loading_install_skin(library, asset, &asset->load->job);
    else if (asset->load->job.kind == LOAD_SETTING)
        conclude_setting(library, asset);
    else
        status = conclude_reading(library, asset, level);
    while (!asset->load && asset->requests.count > 0) {
        const wisp_status applied = setting_job_start(library, asset, true);
        if (!asset->load)
            events_add_setting(library, asset, applied);
    }
    return status;
}

wisp_status loading_finish(wisp_library *library, Asset *asset, wisp_log_level level) {
    wisp_status status = WISP_OK;
    while (asset->load) {
        if (!workers_claim_and_run(asset->load))
            worker_task_await(&asset->load->task);
        status = conclude_load(library, asset, level);
    }
    return status;
}

wisp_status loading_run_now(wisp_library *library, Asset *asset) {
    const bool was_ready = asset->sprite != NULL, host_expects_event = asset->load != NULL;
    asset_set_load(library, asset, NULL);
    overrides_clear(&asset->requests);
    workers_reap(library); // in case the host never polls
    LoadJob job;
    if (prepare_job(&job, library, asset, LOAD_AFRESH)) {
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
    if (!worker_task_poll(&load->task))
        return false;
    if (!load->task.is_claimed && library->polled_seconds < POLL_SECONDS) {
        const double start = clock_seconds();
        workers_claim_and_run(load);
        library->polled_seconds += clock_seconds() - start;
    }
    return load->task.is_claimed;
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

void loading_poll_skins(wisp_library *library, bool waits) {
    for (size_t i = 0; i < library->loads.count; i++) {
        BackgroundLoad *load = library->loads.items[i];
        if (load->owner.id && load->job.kind == LOAD_SKIN &&
            (waits || worker_task_poll(&load->task)))
            loading_finish(library, library_asset(library, load->owner), WISP_LOG_ERROR);
    }
    workers_reap(library);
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
    memory_free(copy);
    return false;
}

void wisp_file_changed(wisp_library *library, const char *name) {
    for (size_t i = BUILT_IN_SLOTS; i < library->assets.count; i++) {
        Asset *asset = &library->assets.items[i];
        if (!asset->name || asset->skin > 0)
            continue;
        // Which files a running load reads is known only once it has ended, so it keeps the name.
        if (!name || file_names_depend_on(&asset->files, name) ||
            (asset->load && asset->load->job.kind == LOAD_REFRESH && asset->load->task.is_claimed &&
             !remember_change(asset->load, name)))
            loading_start(library, asset);
    }
}
