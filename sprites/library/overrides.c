// The public calls that override a sprite's settings file, and that read its settings back.
#include "sprites/library/assets.h"
#include "sprites/library/loading.h"
#include "sprites/library/setting_jobs.h"
#include "sprites/library/workers.h"
#include "sprites/settings/settings.h"

#include <stdio.h>
#include <stdlib.h>

// Adds the setting to the asset's requests. It takes the place of the last one if that has the same
// key, so that a slider which is being dragged leaves no backlog.
static wisp_status add_request(wisp_library *library, Asset *asset, const char *key,
                               const char *json) {
    Override given = {text_copy(key), json ? text_copy(json) : NULL};
    if (!given.key || !json != !given.json || !ARRAY_PUSH(asset->requests, given)) {
        override_free(&given);
        host_log(&library->host, WISP_LOG_ERROR, "%s: out of memory", asset->name);
        return WISP_ERROR_MEMORY;
    }
    const size_t count = asset->requests.count;
    const size_t begun = asset->load && asset->load->job.kind == LOAD_SETTING;
    if (count >= begun + 2 && text_equal_nocase(asset->requests.items[count - 2].key, key)) {
        override_free(&asset->requests.items[count - 2]);
        ARRAY_REMOVE(asset->requests, count - 2);
    }
    return WISP_OK;
}

static wisp_status change_setting(wisp_library *library, wisp_sprite sprite, const char *call,
                                  const char *key, const char *json, bool may_defer) {
    Asset *asset = library_asset(library, sprite);
    if (asset && (!key || asset->skin > 0))
        return refuse_argument(&library->host, call, "%s",
                               key ? "sprite is the handle of a skin" : "key is null");
    if (asset && asset->load && !may_defer)
        loading_finish(library, asset, WISP_LOG_WARNING);
    if (!asset || !asset->sprite)
        return WISP_ERROR_NOT_LOADED;
    const wisp_status status = add_request(library, asset, key, json);
    return status != WISP_OK || asset->load ? status : setting_job_start(library, asset, may_defer);
}

wisp_status wisp_set_setting(wisp_library *library, wisp_sprite sprite, const char *key,
                             const char *json) {
    return change_setting(library, sprite, __func__, key, json, false);
}

wisp_status wisp_request_setting(wisp_library *library, wisp_sprite sprite, const char *key,
                                 const char *json) {
    return change_setting(library, sprite, __func__, key, json, true);
}

bool wisp_get_setting(const wisp_library *library, wisp_sprite sprite, uint32_t index,
                      const char **key, const char **json) {
    const Asset *asset = library_asset(library, sprite);
    if (!asset || index >= asset->overrides.count)
        return false;
    *key = asset->overrides.items[index].key;
    *json = asset->overrides.items[index].json;
    return true;
}

size_t wisp_format_setting(const wisp_library *library, wisp_sprite sprite, const char *key,
                           char *buffer, size_t size) {
    const Asset *asset = library_asset(library, sprite);
    cJSON *value = NULL;
    if (key && asset && asset->sprite) {
        const Settings settings = source_settings(asset->source);
        value = settings_value(&settings, asset->sprite, key);
    }
    char *text = value ? cJSON_PrintUnformatted(value) : NULL;
    const int length = snprintf(buffer, buffer ? size : 0, "%s", text ? text : "");
    cJSON_free(text);
    cJSON_Delete(value);
    return (size_t)MAX(length, 0);
}
