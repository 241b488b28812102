// The public calls that override a sprite's settings file, and that read its settings back.
#include "sprites/library/assets.h"
#include "sprites/library/loading.h"
#include "sprites/load/build.h"
#include "sprites/settings/settings.h"
#include "sprites/settings/table.h"

#include <stdio.h>
#include <stdlib.h>

static void override_free(Override *override) {
    free(override->key);
    free(override->json);
}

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

static bool rebuild(wisp_library *library, Asset *asset, const char *key, const char *json,
                    Report *report) {
    // The trial is a shallow copy, so that the source stays as it is if the setting is refused.
    SpriteSource trial = *asset->source;
    trial.overrides = amend_overrides(trial.overrides, key, json, report);
    if (text_equal_nocase(key, "palette"))
        source_read_palette(&trial, &(Fetcher){&library->host, &asset->files}, asset->name);
    Sprite *rebuilt = trial.overrides ? source_build(&trial, 0, &library->host, report) : NULL;
    if (!rebuilt) {
        cJSON_Delete(trial.overrides);
        return false;
    }
    sprite_log_messages(rebuilt, asset->sprite, &library->host);
    cJSON_Delete(asset->source->overrides);
    *asset->source = trial;
    asset_drop_skins(library, asset);
    asset_install(library, asset, rebuilt);
    return true;
}

wisp_status wisp_set_setting(wisp_library *library, wisp_sprite sprite, const char *key,
                             const char *json) {
    Asset *asset = library_asset(library, sprite);
    if (asset && (!key || asset->skin > 0))
        return REFUSE_ARGUMENT(&library->host, "%s",
                               key ? "sprite is the handle of a skin" : "key is null");
    if (asset && asset->load)
        loading_finish(library, asset, WISP_LOG_WARNING);
    if (!asset || !asset->sprite)
        return WISP_ERROR_NOT_LOADED;
    Report report = {.file = asset->name};
    Override given = {text_copy(key), json ? text_copy(json) : NULL};
    const bool has_room = given.key && !json == !given.json &&
                          ARRAY_RESERVE(asset->overrides, asset->overrides.count + 1);
    if (has_room ? rebuild(library, asset, key, json, &report) : report_no_memory(&report)) {
        remember(asset, given);
        return WISP_OK;
    }
    override_free(&given);
    host_log(&library->host, WISP_LOG_ERROR, "%s: %s", report.file, report.cause);
    return report.status;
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
