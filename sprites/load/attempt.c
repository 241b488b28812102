#include "sprites/load/attempt.h"

#include <stdlib.h>

// A palette that is missing was not caught halfway through a save.
static const Report *palette_fault(const Palette *palette) {
    if (palette->fault.status != WISP_OK && palette->fault.status != WISP_ERROR_NOT_FOUND)
        return &palette->fault;
    return palette->game_fault.status != WISP_OK ? &palette->game_fault : NULL;
}

static Hash content_of(const Source *source) {
    const Hash parts[] = {source->file_hash, source->settings.content, source->sheet.content};
    const Hash hash = hash_bytes((Hash){0}, parts, sizeof parts);
    return hash_bytes(hash_number(hash, source->palette.fault.status), source->palette.rgb,
                      sizeof source->palette.rgb);
}

static Standing standing_of(const Asset *asset) {
    const Source *source = asset->source;
    return (Standing){.content = content_of(source),
                      .settings = source->settings.content,
                      .has_whole_file = !asset->sprite->info.damaged,
                      .has_whole_settings =
                          source->settings.name && !document_is_unfinished(&source->settings),
                      .has_sheet = source->sheet.json != NULL,
                      .has_whole_sheet = !source->sheet.name || source->sheet.json,
                      .has_whole_palette = !palette_fault(&source->palette)};
}

bool attempt_prepare(Attempt *attempt, wisp_library *library, const Asset *asset, bool is_refresh) {
    *attempt = (Attempt){.name = text_copy(asset->name),
                         .flags = asset->flags,
                         .is_refresh = is_refresh,
                         .backlog = &library->backlog};
    attempt->report.file = attempt->name;
    const cJSON *overrides = asset->sprite && is_refresh ? asset->source->overrides : NULL;
    if (asset->sprite)
        attempt->before = standing_of(asset);
    attempt->overrides = cJSON_Duplicate(overrides, true);
    return (attempt->name && !overrides == !attempt->overrides &&
            (!is_refresh || asset_list_skins(asset, &attempt->skins))) ||
           report_no_memory(&attempt->report);
}

void attempt_drop_outcome(Attempt *attempt) {
    while (attempt->skins.count > 0)
        sprite_destroy(attempt->skins.items[--attempt->skins.count].sprite);
    sprite_destroy(attempt->sprite);
    source_destroy(attempt->source);
    attempt->sprite = NULL;
    attempt->source = NULL;
}

void attempt_free(Attempt *attempt) {
    attempt_drop_outcome(attempt);
    free(attempt->skins.items);
    file_names_free(&attempt->files);
    cJSON_Delete(attempt->overrides);
    free(attempt->name);
}

// A first load makes do without a part that is broken, but that is also how a save looks while it
// is being written, so it may not replace a part that is whole.
static bool check_parts(const Source *source, Standing before, Report *report) {
    const Document *settings = &source->settings;
    const Report *palette = palette_fault(&source->palette);
    if (before.has_whole_settings && document_is_unfinished(settings))
        return report_fail(report, WISP_ERROR_DAMAGED, "in %.80s: %.120s",
                           text_base_name(settings->name),
                           settings->is_empty ? "the file is empty" : settings->fault.cause);
    if (before.has_whole_sheet && source->sheet.name && !source->sheet.json)
        return report_fail(report, WISP_ERROR_DAMAGED, "in %.80s: %.120s",
                           text_base_name(source->sheet.name), source->sheet.fault.cause);
    if (before.has_sheet && !source->sheet.name &&
        (source->sheet_is_unfinished || document_is_unfinished(settings)))
        return report_fail(report, WISP_ERROR_DAMAGED, "its sheet's JSON is empty or broken");
    return !(before.has_whole_palette && palette) ||
           report_fail(report, WISP_ERROR_DAMAGED, "its palette: %.200s", palette->cause);
}

void attempt_read(Attempt *attempt, const wisp_host *host) {
    const Fetcher fetcher = {host, &attempt->files};
    Report *report = &attempt->report;
    Source *source = attempt->source = calloc(1, sizeof *source);
    if (!source) {
        report_no_memory(report);
        return;
    }
    const bool read =
        source_read(source, &fetcher, !(attempt->flags & WISP_LOAD_NO_SETTINGS), report);
    if (read && attempt->overrides &&
        hash_equal(source->settings.content, attempt->before.settings)) {
        source->overrides = attempt->overrides;
        attempt->overrides = NULL;
        source_read_palette(source, &fetcher, attempt->name);
    }
    if (!read || !check_parts(source, attempt->before, report) ||
        (attempt->is_refresh && hash_equal(content_of(source), attempt->before.content)))
        attempt_drop_outcome(attempt);
}

// Pixels that are dropped here are decoded again when their turn comes to be uploaded.
static Sprite *build_one(const Attempt *attempt, uint32_t skin, const wisp_host *host,
                         Report *report) {
    Sprite *sprite = source_build(attempt->source, skin, host, report);
    if (sprite && !(attempt->flags & WISP_LOAD_KEEP_PIXELS))
        sprite_join_backlog(sprite, attempt->backlog);
    return sprite;
}

// One that fails is tried again, and reported, when it is next worn.
static void build_skins(Attempt *attempt, const wisp_host *host) {
    const size_t count = MIN(attempt->skins.count, attempt->sprite->skins.count);
    for (uint32_t i = 0; i < count; i++)
        if (attempt->skins.items[i].is_wanted)
            attempt->skins.items[i].sprite =
                build_one(attempt, i, host, &(Report){.file = attempt->name});
}

void attempt_build(Attempt *attempt, const wisp_host *host) {
    Source *source = attempt->source;
    Report *report = &attempt->report;
    if (!source)
        return;
    source->needs_whole_images = attempt->flags & WISP_LOAD_KEEP_PIXELS;
    attempt->sprite = build_one(attempt, 0, host, report);
    if (report->status == WISP_ERROR_SETTING) { // an override that the new art has outgrown
        const Report refusal = *report;
        *report = (Report){.file = attempt->name};
        report_warn(report, "the settings that were being tried are dropped: %s", refusal.cause);
        cJSON_Delete(source->overrides);
        source->overrides = NULL;
        source_read_palette(source, &(Fetcher){host, &attempt->files}, attempt->name);
        attempt->sprite = build_one(attempt, 0, host, report);
    }
    if (attempt->sprite && attempt->sprite->info.damaged && attempt->before.has_whole_file)
        report_fail(report, WISP_ERROR_DAMAGED, "the file is damaged or cut short");
    if (report->status != WISP_OK)
        attempt_drop_outcome(attempt);
    else if (attempt->sprite)
        build_skins(attempt, host);
}

wisp_status attempt_take_in(Attempt *attempt, wisp_library *library, Asset *asset,
                            wisp_log_level level) {
    const Report *report = &attempt->report;
    file_names_free(&asset->files);
    asset->files = attempt->files;
    attempt->files = (FileNames){0};

    const Hash failure = report->status == WISP_OK
                             ? (Hash){0}
                             : hash_text(hash_number((Hash){0}, level), report->cause);
    if (report->status != WISP_OK && !hash_equal(failure, asset->last_failure))
        host_log(&library->host, level, "%s: %s%s", asset->name, report->cause,
                 asset->sprite ? "; keeping the version that is loaded" : "");
    asset->last_failure = failure;
    if (!attempt->sprite)
        return report->status;

    warnings_log(&attempt->sprite->warnings, &library->host);
    if (!attempt->source->overrides)
        asset_forget_overrides(asset);
    Source *replaced = asset->source;
    asset->source = attempt->source;
    asset_renew_skins(library, asset, attempt->sprite, &attempt->skins);
    asset_install(library, asset, attempt->sprite);
    library_discard(library, NULL, replaced);
    attempt->source = NULL;
    attempt->sprite = NULL;
    return WISP_OK;
}
