// From a source to a sprite: decode, cut, apply the settings, trim.
#include "sprites/formats/sheet.h"
#include "sprites/settings/settings.h"
#include "sprites/source.h"

// Where the warnings about settings go: those of the file under its name, and those of overrides
// into a report of their own, where any is a failure.
typedef struct Building {
    const Source *source;
    Decoding decoding;
    Report of_settings, of_overrides;
} Building;

// A setting that is needed before the others. Its JSON is null if it is not set.
static Value early_setting(Building *building, const char *key) {
    const cJSON *json = source_setting(building->source, key);
    const bool is_override = cJSON_GetObjectItem(building->source->overrides, key) != NULL;
    const Value top = {.report = is_override ? &building->of_overrides : &building->of_settings};
    return json ? value_member(&top, json) : top;
}

static void prepare_decoding(Building *building) {
    const Source *source = building->source;
    Decoding *decoding = &building->decoding;
    const Value palette = early_setting(building, "palette");
    if (palette.json && !cJSON_IsString(palette.json))
        value_reject(&palette, "the name of a file");
    else if (palette.json && source->palette.fault.status != WISP_OK)
        report_warn(palette.report, "\"palette\": %.80s: %s", palette.json->valuestring,
                    source->palette.fault.cause);
    palette_warn(&source->palette.game_fault, decoding->report);
    decoding->palette = source->palette.is_known ? source->palette.rgb : NULL;

    const Value shift = early_setting(building, "columnShift");
    double columns = 1;
    if (shift.json && value_number(&shift, -MAX_SIDE, MAX_SIDE, &columns) &&
        !are_whole_within(&columns, 1, -MAX_SIDE, MAX_SIDE))
        columns = !value_reject(&shift, "a whole number");
    decoding->column_shift = (int32_t)columns;
    decoding->skin_layers = settings_skin_layers(source_setting(source, "skins"), decoding->skin);
}

// Its messages name the JSON, which need not be the file that was asked for.
static bool cut_as_described(Building *building) {
    const Document *sheet = &building->source->sheet;
    Decoding *decoding = &building->decoding;
    Report *report = decoding->report;
    const char *name = report->file;
    report->file = sheet->name;
    bool cut = true;
    if (!sheet->json) {
        report_warn(report, "%s; loading the image whole", sheet->fault.cause);
    } else if (is_packed_sheet(sheet->json)) {
        cut = packed_sheet_cut(decoding, sheet->json);
    } else {
        const cJSON *nested = cJSON_GetObjectItem(sheet->json, "animation");
        const Value grid = {cJSON_IsObject(nested) ? nested : sheet->json, "sheet", report};
        cut = grid_cut(decoding, grid_read(&grid, false), &grid);
    }
    report->file = name;
    const Report failure = *report;
    return cut || (strcmp(name, sheet->name) != 0 &&
                   report_fail(report, failure.status, "in %.80s: %.160s",
                               text_base_name(sheet->name), failure.cause));
}

static bool cut_sheet(Building *building) {
    const Value grid = early_setting(building, "sheet");
    if (building->source->sheet.name && building->decoding.sprite->images.count == 1 && !grid.json)
        return cut_as_described(building);
    return !grid.json || grid_cut(&building->decoding, grid_read(&grid, true), &grid);
}

static bool gather_reports(Building *building) {
    Report *report = building->decoding.report;
    const Report *strict = &building->of_overrides;
    if (strict->status != WISP_OK || building->of_settings.status != WISP_OK)
        return report_no_memory(report);
    if (strict->warnings.count > 0)
        return report_fail(report, WISP_ERROR_SETTING, "%s",
                           strict->warnings.items[0] + strlen(": "));
    Warnings *warnings = &building->of_settings.warnings;
    for (size_t i = 0; i < warnings->count; i++)
        if (ARRAY_PUSH(report->warnings, warnings->items[i]))
            warnings->items[i] = NULL;
    return true;
}

static bool fill_sprite(Building *building, const wisp_host *host) {
    const Source *source = building->source;
    Decoding *decoding = &building->decoding;
    const Report *fault = &source->settings.fault;
    if (fault->status != WISP_OK && fault->status != WISP_ERROR_NOT_FOUND)
        report_warn(&building->of_settings, "%s; loading without settings", fault->cause);
    prepare_decoding(building);
    if (!format_decode(source->format, decoding) || !cut_sheet(building) ||
        !decoding_ensure_sequence(decoding))
        return false;

    Settings settings = {.sprite = decoding->sprite, .lifts = decoding->lifts};
    settings_apply(&settings, source->settings.json, &building->of_settings);
    settings_apply(&settings, source->overrides, &building->of_overrides);
    trim_images(decoding->sprite, settings.color_key, host);
    settings_finish(&settings);
    return gather_reports(building) && sprite_finish(decoding->sprite, decoding->report);
}

Sprite *source_build(const Source *source, uint32_t skin, const wisp_host *host, Report *report) {
    Sprite *sprite = sprite_create();
    if (!sprite) {
        report_no_memory(report);
        return NULL;
    }
    Building building = {
        .source = source,
        .decoding = {reader_over(source->file.data, source->file.size), sprite, report,
                     .skin = skin},
        .of_settings.file = source->settings.name ? source->settings.name : report->file,
        .of_overrides.file = "",
    };
    const bool filled = fill_sprite(&building, host);
    warnings_free(&building.of_settings.warnings);
    warnings_free(&building.of_overrides.warnings);
    sprite->warnings = report->warnings;
    report->warnings = (Warnings){0};
    if (!filled) {
        sprite_destroy(sprite);
        return NULL;
    }
    sprite->info.name = report->file;
    sprite->info.settings_file = source->settings.name;
    sprite->info.warnings = (const char *const *)sprite->warnings.items;
    sprite->info.warning_count = (uint32_t)sprite->warnings.count;
    return sprite;
}
