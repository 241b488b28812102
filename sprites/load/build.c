// From a source to a sprite: decode, cut and trim, or else ask the cache; then the settings.
#include "sprites/formats/sheet.h"
#include "sprites/load/cached.h"
#include "sprites/load/source.h"
#include "sprites/settings/settings.h"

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

// Takes null. False if memory runs out.
static bool hash_json(Hash *hash, const cJSON *json) {
    char *text = json ? cJSON_PrintUnformatted(json) : NULL;
    *hash = hash_text(*hash, text ? text : "");
    cJSON_free(text);
    return text || !json;
}

// False for a sprite that the cache does not serve.
static bool find_recipe(const Building *building, ColorKey key, Hash *recipe) {
    const Source *source = building->source;
    const Hash files[] = {source->file_hash, source->sheet.content};
    const uint8_t keyed[] = {key.enabled, key.color.r, key.color.g, key.color.b, key.tolerance};
    *recipe = hash_bytes(hash_bytes((Hash){0}, files, sizeof files), keyed, sizeof keyed);
    return !source->format->skips_cache && !source->needs_whole_images &&
           hash_json(recipe, source_setting(source, "sheet")) &&
           hash_json(recipe, building->decoding.skin_layers);
}

static size_t count_warnings(const Building *building) {
    return building->decoding.report->warnings.count + building->of_settings.warnings.count +
           building->of_overrides.warnings.count;
}

// Leaves a sprite in the decoding even on failure, unless memory ran out.
static bool make_images(Building *building, const wisp_host *host) {
    const Source *source = building->source;
    Decoding *decoding = &building->decoding;
    const ColorKey key = settings_color_key(source->settings.json, source->overrides);
    Hash recipe;
    const bool uses_cache = host->read_cache && find_recipe(building, key, &recipe);
    decoding->sprite = uses_cache ? cached_read(host, recipe) : NULL;
    if (decoding->sprite)
        return true;

    const size_t earlier_warnings = count_warnings(building);
    decoding->sprite = sprite_create();
    if (!decoding->sprite)
        return report_no_memory(decoding->report);
    if (!format_decode(source->format, decoding) || !cut_sheet(building) ||
        !decoding_ensure_sequence(decoding))
        return false;
    trim_images(decoding->sprite, key, host);
    // A file that warns is decoded each time, and so warns each time.
    if (uses_cache && count_warnings(building) == earlier_warnings &&
        !decoding->sprite->info.damaged)
        cached_write(host, recipe, decoding->sprite);
    return true;
}

static bool fill_sprite(Building *building, const wisp_host *host) {
    const Source *source = building->source;
    Decoding *decoding = &building->decoding;
    const Report *fault = &source->settings.fault;
    if (fault->status != WISP_OK && fault->status != WISP_ERROR_NOT_FOUND)
        report_warn(&building->of_settings, "%s; loading without settings", fault->cause);
    if (source->palette.fault.status == WISP_ERROR_MEMORY ||
        source->palette.game_fault.status == WISP_ERROR_MEMORY)
        return report_no_memory(decoding->report);
    prepare_decoding(building);
    if (!make_images(building, host))
        return false;

    Settings settings = {.sprite = decoding->sprite, .lifts = decoding->lifts};
    settings_apply(&settings, source->settings.json, &building->of_settings);
    settings_apply(&settings, source->overrides, &building->of_overrides);
    settings_finish(&settings);
    return gather_reports(building) && sprite_finish(decoding->sprite, decoding->report);
}

Sprite *source_build(const Source *source, uint32_t skin, const wisp_host *host, Report *report) {
    Building building = {
        .source = source,
        .decoding = {reader_over(source->file.data, source->file.size), NULL, report, .skin = skin},
        .of_settings.file = source->settings.name ? source->settings.name : report->file,
        .of_overrides.file = "",
    };
    const bool filled = fill_sprite(&building, host);
    warnings_free(&building.of_settings.warnings);
    warnings_free(&building.of_overrides.warnings);
    Sprite *sprite = building.decoding.sprite;
    if (!filled) {
        warnings_free(&report->warnings);
        sprite_destroy(sprite);
        return NULL;
    }
    sprite->warnings = report->warnings;
    report->warnings = (Warnings){0};
    sprite->info.name = report->file;
    sprite->info.settings_file = source->settings.name;
    sprite->info.warnings = (const char *const *)sprite->warnings.items;
    sprite->info.warning_count = (uint32_t)sprite->warnings.count;
    return sprite;
}
