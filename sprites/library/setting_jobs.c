#include "sprites/library/setting_jobs.h"

#include "sprites/library/assets.h"
#include "sprites/library/versions.h"
#include "sprites/library/workers.h"
#include "sprites/load/side_files.h"
#include "sprites/settings/settings.h"
#include "sprites/settings/table.h"

#include <assert.h>
#include <string.h>

// Whether giving a value to `key`, or removing it if `json` is null, ends the override of
// `earlier`.
static bool replaces(const char *key, const char *json, const char *earlier) {
    const Setting *row = json && strcmp(json, "null") != 0 ? setting_named(key) : NULL;
    return text_equal_nocase(earlier, key) ||
           (row && row->info.alternative && text_equal_nocase(earlier, row->info.alternative));
}

// Takes ownership of the override, in place of those that it replaces. The list must have room.
static void remember(Asset *asset, Override override) {
    for (size_t i = asset->overrides.count; i-- > 0;) {
        if (replaces(override.key, override.json, asset->overrides.items[i].key)) {
            override_free(&asset->overrides.items[i]);
            ARRAY_REMOVE(asset->overrides, i);
        }
    }
    if (override.json)
        asset->overrides.items[asset->overrides.count++] = override;
    else
        override_free(&override);
}

// Returns a copy of the overrides with one key set, or removed if `json` is null.
static cJSON *amend_overrides(const cJSON *overrides, const char *key, const char *json,
                              Report *report) {
    cJSON *value = json ? json_parse(json, strlen(json), report) : NULL;
    if (json && !value) {
        if (report->status != WISP_ERROR_MEMORY)
            report_fail(report, WISP_ERROR_SETTING, "the value of \"%.50s\" is not valid JSON",
                        key);
        return NULL;
    }
    cJSON *amended = overrides ? cJSON_Duplicate(overrides, true) : cJSON_CreateObject();
    for (cJSON *member = amended ? amended->child : NULL, *next; member; member = next) {
        next = member->next;
        if (replaces(key, json, member->string))
            cJSON_Delete(cJSON_DetachItemViaPointer(amended, member));
    }
    if (amended && (!value || cJSON_AddItemToObject(amended, key, value)))
        return amended;
    cJSON_Delete(value);
    cJSON_Delete(amended);
    report_no_memory(report);
    return NULL;
}

// The job has a source of its own, so the asset's stays as it is if the setting is refused.
static bool prepare_job(LoadJob *job, wisp_library *library, Asset *asset, Override request) {
    if (!version_begin_job(job, library, asset, LOAD_SETTING))
        return false;
    if (!ARRAY_RESERVE(asset->overrides, asset->overrides.count + 1))
        return report_no_memory(&job->report);
    cJSON_Delete(job->source->overrides);
    job->source->overrides =
        amend_overrides(asset->source->overrides, request.key, request.json, &job->report);
    if (text_equal_nocase(request.key, "palette"))
        source_read_palette(job->source, &(Fetcher){&library->host, &asset->files}, asset->name);
    if (side_files_depend_on(request.key))
        side_files_read(job->source, &(Fetcher){&library->host, &asset->files}, asset->name);
    return job->source->overrides != NULL;
}

wisp_status setting_job_conclude(wisp_library *library, Asset *asset, LoadJob *job) {
    Override request = asset->requests.items[0];
    ARRAY_REMOVE(asset->requests, 0);
    if (!job->sprite) {
        override_free(&request);
        host_log(&library->host, WISP_LOG_ERROR, "%s: %s", asset->name, job->report.cause);
        return job->report.status;
    }
    sprite_log_messages(job->sprite, asset->sprite, &library->host);
    remember(asset, request);
    version_install(library, asset, job);
    return WISP_OK;
}

// Lighting a sprite brings its maps into use.
static bool changes_maps(const SpriteSource *source, const char *key) {
    const Settings settings = source_settings(source);
    return side_files_depend_on(key) &&
           (source->side_files || settings_find(&settings, "brightmap").json ||
            settings_find(&settings, "normal").json);
}

wisp_status setting_job_start(wisp_library *library, Asset *asset, bool may_defer) {
    assert(asset->sprite && !asset->load && asset->requests.count > 0);
    const Setting *row = setting_named(asset->requests.items[0].key);
    LoadJob job;
    if (prepare_job(&job, library, asset, asset->requests.items[0])) {
        const bool defers = may_defer && row &&
                            (row->info.changes_pixels || changes_maps(job.source, row->info.key)) &&
                            is_worth_a_worker(library, asset->sprite);
        BackgroundLoad *load = defers ? workers_add(library, &job, (wisp_sprite){asset->id}) : NULL;
        if (load) {
            asset_set_load(library, asset, load);
            return WISP_OK;
        }
        load_job_build(&job, &library->host);
    }
    const wisp_status status = setting_job_conclude(library, asset, &job);
    workers_discard_job(library, &job);
    return status;
}
