#include "sprites/source.h"

#include "sprites/library.h"
#include "sprites/settings/json.h"
#include "sprites/settings/settings.h"

#include <stdlib.h>

bool host_read(const wisp_host *host, size_t max_size, Writer *bytes, Report *report) {
    wisp_file file = {0};
    wisp_status status = host->read_file(host->user, report->file, max_size, &file);
    if (status == WISP_OK) {
        if (file.size > max_size)
            status = WISP_ERROR_LIMIT;
        else
            write_bytes(bytes, file.data, file.size);
        if (host->release_file)
            host->release_file(host->user, &file);
    }
    if (status == WISP_ERROR_MEMORY || bytes->failed)
        return report_no_memory(report);
    if (status == WISP_ERROR_NOT_FOUND)
        return report_fail(report, status, "file not found");
    if (status == WISP_ERROR_LIMIT)
        return report_fail(report, status, "the file is over the limit of %zu MiB", max_size >> 20);
    return status == WISP_OK || report_fail(report, WISP_ERROR_READ, "cannot read the file: %s",
                                            file.cause ? file.cause : "read error");
}

static bool read_settings(Source *source, const wisp_host *host, Report *report) {
    source->settings_name = text_format("%s.json", report->file);
    if (!source->settings_name)
        return report_no_memory(report);
    Report *fault = &source->settings_fault;
    fault->file = source->settings_name;
    Writer text = {0};
    if (host_read(host, MAX_JSON_BYTES, &text, fault))
        source->settings = json_parse(text.data, text.size, fault);
    writer_free(&text);
    return fault->status != WISP_ERROR_MEMORY || report_no_memory(report);
}

bool source_read(Source *source, const wisp_library *library, bool with_settings, Report *report) {
    if (!host_read(&library->host, MAX_FILE_BYTES, &source->file, report))
        return false;
    const Reader file = reader_over(source->file.data, source->file.size);
    source->format = format_recognize(&file, report);
    if (!source->format)
        return false;
    if (source->format->uses_palette)
        wisp_read_palette(library, source->palette);
    return !with_settings || read_settings(source, &library->host, report);
}

void source_free(Source *source) {
    writer_free(&source->file);
    free(source->settings_name);
    cJSON_Delete(source->settings);
    cJSON_Delete(source->overrides);
    *source = (Source){0};
}

static void apply_settings_file(const Source *source, Settings *settings, Report *report) {
    const char *sprite_name = report->file;
    const Report *fault = &source->settings_fault;
    report->file = source->settings_name;
    if (fault->status != WISP_OK && fault->status != WISP_ERROR_NOT_FOUND)
        report_warn(report, "%s; loading without settings", fault->cause);
    settings_apply(settings, source->settings, report);
    report->file = sprite_name;
}

static void apply_overrides(const Source *source, Settings *settings, Report *report) {
    Report strict = {.file = ""};
    settings_apply(settings, source->overrides, &strict);
    if (strict.status != WISP_OK)
        report_no_memory(report);
    else if (strict.warnings.count > 0)
        report_fail(report, WISP_ERROR_SETTING, "%s", strict.warnings.items[0] + strlen(": "));
    warnings_free(&strict.warnings);
}

static bool fill_sprite(Sprite *sprite, const Source *source, const wisp_host *host,
                        Report *report) {
    Decoding decoding = {reader_over(source->file.data, source->file.size), source->palette, sprite,
                         report};
    if (!format_decode(source->format, &decoding))
        return false;
    Settings settings = {.sprite = sprite};
    apply_settings_file(source, &settings, report);
    apply_overrides(source, &settings, report);
    settings_finish(&settings);
    if (report->status != WISP_OK || !sprite_finish(sprite, report))
        return false;
    trim_images(sprite, settings.color_key, host);
    return true;
}

Sprite *source_build(const Source *source, const wisp_host *host, Report *report) {
    Sprite *sprite = sprite_create();
    if (!sprite) {
        report_no_memory(report);
        return NULL;
    }
    const bool filled = fill_sprite(sprite, source, host, report);
    sprite->warnings = report->warnings;
    report->warnings = (Warnings){0};
    if (!filled) {
        sprite_destroy(sprite);
        return NULL;
    }
    sprite->info.name = report->file;
    sprite->info.warnings = (const char *const *)sprite->warnings.items;
    sprite->info.warning_count = (uint32_t)sprite->warnings.count;
    return sprite;
}
