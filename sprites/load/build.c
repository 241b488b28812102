#include "sprites/load/build.h"

#include "common/allocator.h"
#include "sprites/data/copy.h"
#include "sprites/data/finish.h"
#include "sprites/formats/sheet_packed.h"
#include "sprites/load/cached.h"
#include "sprites/settings/grid.h"
#include "sprites/settings/maps.h"
#include "sprites/settings/settings.h"

typedef struct SpriteBuild {
    const SpriteSource *source;
    BuildOptions options;
    ImageSink sink;
    Decoding decoding;
    Settings settings;
    PaletteSwap swap;
    cJSON map_layers[2]; // a list, and the name in it, for MapPass.layer
    Hash plain_inputs;   // see DecodedSprite
    Report of_defaults;  // warnings about a collection's defaults, under that file's name
    Report of_file;      // warnings about the settings file, under its own name
    Report of_overrides; // any warning here fails the build
} SpriteBuild;

static void warn_if_broken(const JsonFile *file, Report *report) {
    if (file->fault.status != WISP_OK && file->fault.status != WISP_ERROR_NOT_FOUND)
        report_warn(report, "%s; loading without settings", file->fault.cause);
}

// A skin without a palette swaps no colour, but still finds out whether the art is indexed. The
// first skin can then warn for the others.
static void prepare_palette_swap(SpriteBuild *build) {
    const SideFiles *files = build->source->side_files;
    const Value skins = settings_find(&build->settings, "skins");
    const char *own = build->settings.skin_palette;
    for (size_t i = 0; files && skins.json && i < files->palettes.count; i++) {
        const SkinPalette *skin = &files->palettes.items[i];
        build->decoding.palette_swap = &build->swap;
        if (!skin->palette.is_known) {
            report_warn(skins.report, "\"skins\": the palette %.80s: %s", skin->name,
                        skin->palette.fault.cause);
        } else if (own && strcmp(own, skin->name) == 0) {
            build->swap.rgb = skin->palette.rgb;
            build->swap.count = skin->palette.count;
        }
    }
}

// Whether the decoded images are those of a map, and not the sprite's own.
static bool decodes_a_map(const SpriteBuild *build) {
    const MapPass *pass = build->options.map_pass;
    return pass && (pass->layer || pass->swap || pass->edit_sheet);
}

static void prepare_maps(SpriteBuild *build) {
    Decoding *decoding = &build->decoding;
    const MapPass *pass = build->options.map_pass;
    if (decodes_a_map(build)) {
        build->sink.steps = (PixelSteps){0};
        decoding->palette_swap = pass->swap;
    }
    if (pass && pass->layer) {
        build->map_layers[0] = (cJSON){.type = cJSON_Array, .child = &build->map_layers[1]};
        build->map_layers[1] = (cJSON){.type = cJSON_String, .valuestring = (char *)pass->layer};
        decoding->skin_layers = build->map_layers;
        return;
    }
    for (SpriteMapKind kind = 0; kind < SPRITE_MAP_KINDS; kind++) {
        const cJSON *json = settings_find(&build->settings, MAP_KEYS[kind]).json;
        if (map_choice_of(json, kind) == MAP_NAMED)
            decoding->hidden_layers[kind] = json->valuestring;
    }
}

// Reads the settings that change pixels, and hands them to the decoder.
static bool prepare_decoding(SpriteBuild *build) {
    const SpriteSource *source = build->source;
    const SpritePalette *palette = &source->palette;
    Decoding *decoding = &build->decoding;
    const Report *fault = &source->settings.fault;
    warn_if_broken(&source->defaults, &build->of_defaults);
    warn_if_broken(&source->settings, &build->of_file);
    for (size_t i = 0; i < source->left_out.count; i++)
        report_warn(decoding->report, "%s", source->left_out.items[i] + strlen(": "));
    if (fault->status == WISP_ERROR_NOT_FOUND && source->has_misnamed_settings)
        report_warn(decoding->report,
                    "the settings in the JSON file beside it have no effect; rename that to %s",
                    text_base_name(source->settings.name));
    if (source->lacked_memory || palette->fault.status == WISP_ERROR_MEMORY ||
        palette->game_fault.status == WISP_ERROR_MEMORY)
        return report_no_memory(decoding->report);

    settings_prepare(&build->settings);
    const Value named = settings_find(&build->settings, "palette");
    if (named.json && palette->fault.status != WISP_OK)
        report_warn(named.report, "\"palette\": %.80s: %s", named.json->valuestring,
                    palette->fault.cause);
    palette_warn(palette, decoding->report);
    decoding->palette = palette->is_known ? palette->rgb : NULL;
    build->sink.steps.color_key = build->settings.color_key;
    decoding->column_shift = build->settings.column_shift;
    decoding->skin_layers = build->settings.skin_layers;
    if (!build->options.map_pass && !recolor_is_empty(&build->settings.recolor))
        build->sink.steps.recolor = &build->settings.recolor;
    prepare_palette_swap(build);
    prepare_maps(build);
    return true;
}

// Cuts the still as the sheet's JSON says. Messages name the JSON, which need not be the file that
// was asked for.
static bool cut_as_described(SpriteBuild *build) {
    const JsonFile *sheet = &build->source->sheet;
    Decoding *decoding = &build->decoding;
    Report *report = decoding->report;
    const char *name = report->file;
    report->file = sheet->name;
    bool is_cut = true;
    SheetGrid grid;
    if (!sheet->json)
        report_warn(report, "%s; loading the image whole", sheet->fault.cause);
    else if (sheet->is_packed_sheet)
        is_cut = sheet_cut_packed(decoding, sheet->json, &build->source->layout.pages);
    else if (grid_read_description(sheet->json, &grid, report))
        is_cut = sheet_cut_grid(decoding, grid, report);
    report->file = name;
    const Report failure = *report;
    return is_cut || (strcmp(name, sheet->name) != 0 &&
                      report_fail(report, failure.status, "in %.80s: %.160s",
                                  text_base_name(sheet->name), failure.cause));
}

// Whether the sprite was asked for by the name of its sheet's JSON, and not by that of the image.
static bool is_named_by_sheet(const SpriteBuild *build) {
    const char *sheet = build->source->sheet.name;
    return sheet && strcmp(sheet, build->decoding.report->file) == 0;
}

// The `sheet` setting outranks a sheet's JSON.
static bool cut_sheet(SpriteBuild *build) {
    const Value setting = settings_find(&build->settings, "sheet");
    const size_t count = build->decoding.sprite->images.count;
    if (setting.json)
        return !build->settings.has_grid || (setting.is_default && count > 1) ||
               sheet_cut_grid(&build->decoding, build->settings.grid, setting.report);
    // A JSON file that only lies beside an animation may be meant for a still with the same stem.
    if (count > 1 && is_named_by_sheet(build))
        report_warn(build->decoding.report,
                    "the sheet has no effect: it cuts a still, and its image has %zu frames",
                    count);
    return !build->source->sheet.name || count > 1 || cut_as_described(build);
}

// Hashes all that the images depend on. Returns false if memory runs out.
static bool hash_inputs(SpriteBuild *build, Hash *hash) {
    const SpriteSource *source = build->source;
    const Hash files[] = {source->members_hash, source->sheet.content};
    *hash = hash_number(hash_bytes((Hash){0}, files, sizeof files), is_named_by_sheet(build));
    if (source->palette.is_known)
        *hash = hash_bytes(*hash, source->palette.rgb, sizeof source->palette.rgb);
    if (build->decoding.palette_swap)
        *hash = hash_bytes(*hash, build->swap.rgb ? build->swap.rgb : (const uint8_t *)"",
                           3 * build->swap.count);
    if (!settings_hash_for_pixels(&build->settings, hash))
        return report_no_memory(build->decoding.report);
    build->plain_inputs = *hash;
    if (build->sink.steps.recolor)
        *hash = recolor_hash(*hash, build->sink.steps.recolor);
    return true;
}

static bool uses_cache(const SpriteBuild *build) {
    const SpriteSource *source = build->source;
    return build->decoding.host->read_cache && !source->format->skips_cache &&
           !source->needs_whole_images && !decodes_a_map(build);
}

static bool report_skipped_files(SpriteBuild *build) {
    const Warnings *skipped = &build->source->skipped.warnings;
    for (size_t i = 0; i < skipped->count; i++)
        if (!decoding_skip_file(&build->decoding, skipped->items[i] + strlen(": ")))
            return false;
    return true;
}

// A sprite that is named by its sheet's JSON has the name of its first page in member 0.
static bool decode_files(SpriteBuild *build) {
    Report *report = build->decoding.report;
    const char *page = members_get(&build->source->members, 0).name;
    if (format_decode(build->source->format, &build->decoding))
        return report_skipped_files(build);
    const Report failure = *report;
    return is_named_by_sheet(build) && *page &&
           report_fail(report, failure.status, "in %.120s: %.360s", page, failure.cause);
}

static bool edit_sheet(SpriteBuild *build) {
    const MapPass *pass = build->options.map_pass;
    if (!pass || !pass->edit_sheet)
        return true;
    const Sprite *sprite = build->decoding.sprite;
    build->sink.is_stopped = sprite->images.count > 1 || build->source->members.list.count > 1 ||
                             !pass->edit_sheet(pass->user, &sprite->images.items[0]);
    return !build->sink.is_stopped;
}

static bool check_palette_swap(SpriteBuild *build) {
    const Value skins = settings_find(&build->settings, "skins");
    if (build->decoding.palette_swap == &build->swap && !build->swap.is_used && !skins.is_default)
        report_warn(build->decoding.report,
                    "a skin's \"palette\" has no effect: the art is not indexed; use \"recolor\"");
    return true;
}

// It may leave a sprite in the decoding even on failure.
static bool decode_images(SpriteBuild *build) {
    Decoding *decoding = &build->decoding;
    decoding->sprite = sprite_create();
    if (!decoding->sprite)
        return report_no_memory(decoding->report);
    return decode_files(build) && edit_sheet(build) && cut_sheet(build) &&
           check_palette_swap(build) && decoding_ensure_sequence(decoding) &&
           sink_close(&build->sink, decoding->sprite, decoding->report);
}

// Decodes the images, and adds the warnings that this gives to the list.
static bool decode_and_cache(SpriteBuild *build, Hash inputs, Warnings *warnings) {
    Decoding *decoding = &build->decoding;
    const Report *const reports[] = {decoding->report, &build->of_defaults, &build->of_file,
                                     &build->of_overrides};
    size_t earlier_counts[COUNT_OF(reports)];
    for (size_t i = 0; i < COUNT_OF(reports); i++)
        earlier_counts[i] = reports[i]->warnings.count;
    if (!decode_images(build))
        return false;
    for (size_t i = 0; i < COUNT_OF(reports); i++)
        if (!warnings_copy(&reports[i]->warnings, earlier_counts[i], warnings))
            return report_no_memory(decoding->report);
    // A file that warns is not cached, so that it warns at every load.
    if (uses_cache(build) && warnings->count == 0 && !decoding->sprite->info.damaged)
        cached_write(decoding->host, inputs, decoding->sprite);
    return true;
}

static bool copy_decoded(Decoding *decoding, const DecodedSprite *decoded, Warnings *warnings) {
    decoding->sprite = sprite_copy_without_pixels(decoded->sprite);
    decoding->lifts = decoded->lifts;
    decoding->has_own_palette = decoded->has_own_palette;
    return (decoding->sprite && warnings_copy(&decoded->sprite->warnings, 0, warnings) &&
            warnings_copy(warnings, 0, &decoding->report->warnings)) ||
           report_no_memory(decoding->report);
}

// Takes the warnings if it succeeds.
static bool remember_decoded(SpriteBuild *build, Hash inputs, Warnings *warnings) {
    Decoding *decoding = &build->decoding;
    DecodedSprite *decoded = decoding->sprite->decoded = memory_allocate(sizeof *decoded);
    if (decoded)
        *decoded = (DecodedSprite){sprite_copy_without_pixels(decoding->sprite), inputs,
                                   build->plain_inputs, decoding->lifts, decoding->has_own_palette};
    if (!decoded || !decoded->sprite)
        return report_no_memory(decoding->report);
    decoded->sprite->warnings = *warnings;
    *warnings = (Warnings){0};
    return true;
}

// Takes the images from the earlier build, the cache or the files, whichever has them first. It may
// leave a sprite in the decoding even on failure.
static bool make_images(SpriteBuild *build) {
    Decoding *decoding = &build->decoding;
    Hash inputs;
    if (!hash_inputs(build, &inputs))
        return false;
    const DecodedSprite *earlier = build->options.earlier ? build->options.earlier->decoded : NULL;
    Warnings warnings = {0};
    bool is_made;
    if (earlier && hash_equal(earlier->inputs, inputs)) {
        is_made = copy_decoded(decoding, earlier, &warnings);
    } else {
        decoding->sprite = uses_cache(build) ? cached_read(decoding->host, inputs) : NULL;
        is_made = decoding->sprite || decode_and_cache(build, inputs, &warnings);
    }
    is_made = is_made && remember_decoded(build, inputs, &warnings);
    warnings_free(&warnings);
    return is_made;
}

static void move_warnings(Warnings *from, Warnings *to) {
    for (size_t i = 0; i < from->count; i++)
        if (ARRAY_PUSH(*to, from->items[i]))
            from->items[i] = NULL;
}

// Moves the warnings about the settings files into the main report, or fails for a bad override.
static bool merge_reports(SpriteBuild *build) {
    Report *report = build->decoding.report;
    const Report *overrides = &build->of_overrides;
    if (overrides->status != WISP_OK || build->of_file.status != WISP_OK ||
        build->of_defaults.status != WISP_OK)
        return report_no_memory(report);
    if (overrides->warnings.count > 0) // these have an empty name in front of their colon
        return report_fail(report, WISP_ERROR_SETTING, "%s",
                           overrides->warnings.items[0] + strlen(": "));
    move_warnings(&build->of_defaults.warnings, &report->warnings);
    move_warnings(&build->of_file.warnings, &report->warnings);
    return true;
}

static bool apply_settings(SpriteBuild *build) {
    Report *report = build->decoding.report;
    Report of_first = {.file = report->file};
    const bool needs_first = settings_need_first_skin(&build->settings);
    const BuildOptions options = {.cancel = build->options.cancel};
    Sprite *built = needs_first && !build->options.first_skin
                        ? source_build_with(build->source, options, build->decoding.host, &of_first)
                        : NULL;
    if (of_first.status != WISP_OK)
        return report_fail(report, of_first.status, "%s", of_first.cause);
    build->settings.first_skin = built || !needs_first ? built : build->options.first_skin;
    settings_apply(&build->settings, &build->decoding);
    sprite_release(built);
    return true;
}

static void begin_build(SpriteBuild *build, const SpriteSource *source, BuildOptions options,
                        const wisp_host *host, Report *report) {
    *build = (SpriteBuild){
        .source = source,
        .options = options,
        .sink = {.keeping = source->needs_whole_images ? KEEP_WHOLE : KEEP_IF_SMALL,
                 .cancel = options.cancel},
        .decoding = {.file = members_get(&source->members, 0).data,
                     .members = &source->members,
                     .needs_all_files = source->needs_all_files,
                     .sink = &build->sink,
                     .cancel = options.cancel,
                     .host = host,
                     .report = report,
                     .skin = options.skin},
        .settings = source_settings(source),
        .of_defaults.file = source->defaults.name ? source->defaults.name : report->file,
        .of_file.file = source->settings.name ? source->settings.name : report->file,
        .of_overrides.file = "",
    };
    build->settings.skin = options.skin;
    build->settings.notes = report;
    build->settings.layers[SETTINGS_DEFAULTS].report = &build->of_defaults;
    build->settings.layers[SETTINGS_FILE].report = &build->of_file;
    build->settings.layers[SETTINGS_OVERRIDES].report = &build->of_overrides;
}

static void end_build(SpriteBuild *build) {
    warnings_free(&build->of_defaults.warnings);
    warnings_free(&build->of_file.warnings);
    warnings_free(&build->of_overrides.warnings);
}

static bool visit_images(SpriteBuild *build) {
    Decoding *decoding = &build->decoding;
    Hash inputs;
    if (!hash_inputs(build, &inputs))
        return false;
    decoding->sprite = uses_cache(build) ? cached_read(decoding->host, inputs) : NULL;
    if (decoding->sprite && !decoding->sprite->is_streamed) {
        build->sink.steps = (PixelSteps){0}; // the entry's pixels have been through them
        return sink_close(&build->sink, decoding->sprite, decoding->report);
    }
    sprite_release(decoding->sprite);
    return decode_images(build);
}

bool source_visit_images(const SpriteSource *source, BuildOptions options, const wisp_host *host,
                         ImageVisitor visitor, Report *report) {
    SpriteBuild build;
    begin_build(&build, source, options, host, report);
    build.sink.keeping = KEEP_NONE;
    build.sink.visitor = visitor;
    build.sink.visits_whole = source->needs_whole_images;
    const bool is_visited = prepare_decoding(&build) && visit_images(&build);
    end_build(&build);
    sprite_release(build.decoding.sprite);
    warnings_free(&report->warnings);
    if (build.sink.is_stopped || is_cancelled(options.cancel))
        report->status = WISP_OK;
    return is_visited;
}

Sprite *source_build_with(const SpriteSource *source, BuildOptions options, const wisp_host *host,
                          Report *report) {
    SpriteBuild build;
    begin_build(&build, source, options, host, report);
    const bool is_filled = prepare_decoding(&build) && make_images(&build) &&
                           apply_settings(&build) && merge_reports(&build) &&
                           sprite_finish(build.decoding.sprite, report);
    end_build(&build);
    Sprite *sprite = build.decoding.sprite;
    if (!is_filled) {
        warnings_free(&report->warnings);
        sprite_release(sprite);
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
