#include "sprites/load/source.h"

#include "common/allocator.h"
#include "common/text_file.h"
#include "sprites/formats/sheet_packed.h"
#include "sprites/formats/unsupported.h"
#include "sprites/load/collection.h"
#include "sprites/load/frame_files.h"
#include "sprites/load/quake_files.h"
#include "sprites/settings/settings.h"

// Returns the length that the first `length` characters of the name have without their extension.
static int stem_length(const char *name, int length) {
    for (int i = length - 1; i > text_base_name(name) - name; i--)
        if (name[i] == '.')
            return i;
    return length;
}

static Reader main_file(const SpriteSource *source) {
    return members_get(&source->members, 0).data;
}

static bool read_main_file(SpriteSource *source, const Fetcher *fetcher, const char *name,
                           Report *report) {
    wisp_file file;
    return fetch(fetcher, name, MAX_FILE_BYTES, &file, report) &&
           fetch_keep(fetcher, &file, "", &source->members, report);
}

static bool recognize(SpriteSource *source, const char *name, Report *report) {
    const Reader bytes = main_file(source);
    source->format = format_recognize(&bytes, name, report);
    return source->format != NULL;
}

// If member 0 has a name, it is the first page of the sheet that was asked for.
static bool recognize_image(SpriteSource *source, const char *name, Report *report) {
    const char *page = members_get(&source->members, 0).name;
    Report trial = {0};
    if (!*page)
        return recognize(source, name, report);
    return recognize(source, page, &trial) ||
           report_fail(report, trial.status, "in %.120s: %.360s", page, trial.cause);
}

// Takes ownership of the name. Some packers call a sheet's JSON hero.png.json, so the file may turn
// out to be that, and then the sprite has no settings file.
static void read_settings(SpriteSource *source, const Fetcher *fetcher, char *name) {
    JsonFile *file = &source->settings;
    const bool wants_sheet = !source->sheet.name && format_can_be_sheet(source->format);
    json_file_read(file, name, fetcher);
    source->lacked_memory |= file->fault.status == WISP_ERROR_MEMORY;
    if (file->is_packed_sheet && wants_sheet) {
        source->sheet = *file;
        *file = (JsonFile){0};
    } else if (file->is_packed_sheet && file->json) {
        json_file_free(file);
    }
}

static bool has_several_pages(const cJSON *json) {
    return cJSON_GetArraySize(sheet_textures(json)) > 1;
}

// Looks for hero.json beside hero-0.png, and keeps it if it lists that page or may yet do so.
static void look_for_sheet_of_page(SpriteSource *source, const Fetcher *fetcher, const char *name,
                                   int stem) {
    const int start = (int)(text_base_name(name) - name);
    int end = stem;
    while (end > start && strchr("0123456789", name[end - 1]))
        end--;
    if (end == stem || end == start)
        return;
    end -= strchr("-_.", name[end - 1]) != NULL;
    JsonFile *sheet = &source->sheet;
    json_file_read(sheet, text_format("%.*s.json", end, name), fetcher);
    source->lacked_memory |= sheet->fault.status == WISP_ERROR_MEMORY;
    source->sheet_is_unfinished |= json_file_is_unfinished(sheet);
    if (!sheet->is_packed_sheet || (sheet->json && !sheet_lists_page(sheet->json, name)))
        json_file_free(sheet);
}

// Looks for hero.json beside hero.png, and keeps it if it describes a packed sheet.
static void look_for_sheet(SpriteSource *source, const Fetcher *fetcher, const char *name) {
    const int stem = stem_length(name, (int)strlen(name));
    if (!format_can_be_sheet(source->format) || text_ends_with_nocase(name, ".apng"))
        return;
    json_file_read(&source->sheet, text_format("%.*s.json", stem, name), fetcher);
    source->lacked_memory |= source->sheet.fault.status == WISP_ERROR_MEMORY;
    source->sheet_is_unfinished = json_file_is_unfinished(&source->sheet);
    source->has_misnamed_settings = looks_like_settings(source->sheet.json);
    const cJSON *json = source->sheet.json;
    if (source->sheet.is_packed_sheet && (!has_several_pages(json) || sheet_lists_page(json, name)))
        return;
    json_file_free(&source->sheet);
    look_for_sheet_of_page(source, fetcher, name, stem);
}

// Tries the stem as it is, and then with each extension. Returns the name of the image that it has
// read, for the caller to free, or null.
static char *read_image_with_stem(SpriteSource *source, const Fetcher *fetcher, const char *name,
                                  int stem) {
    const char *extension = "";
    for (uint32_t i = 0; extension; extension = sheet_image_extension(i++)) {
        char *image = text_format("%.*s%s", stem, name, extension);
        Report trial = {0};
        if (image && read_main_file(source, fetcher, image, &trial) &&
            recognize(source, image, &trial) && format_can_be_sheet(source->format))
            return image;
        source->lacked_memory |= !image || trial.status == WISP_ERROR_MEMORY;
        members_free(&source->members);
        memory_free(image);
    }
    return NULL;
}

// Finds hero.png for hero.json, hero.png.json or hero.aseprite.json.
static char *read_image_beside(SpriteSource *source, const Fetcher *fetcher, const char *name) {
    const int stem = stem_length(name, (int)strlen(name));
    char *image = read_image_with_stem(source, fetcher, name, stem);
    return image ? image : read_image_with_stem(source, fetcher, name, stem_length(name, stem));
}

// Reads the image that the sheet's JSON names.
static bool read_named_image(SpriteSource *source, const Fetcher *fetcher, Report *report) {
    const cJSON *json = source->sheet.json, *texture = cJSON_GetObjectItem(json, "texture");
    if (!texture)
        texture = cJSON_GetObjectItem(cJSON_GetObjectItem(json, "animation"), "texture");
    const bool is_packed = source->sheet.is_packed_sheet;
    const char *image = is_packed ? sheet_first_page(json) : cJSON_GetStringValue(texture);
    if (!image && sheet_textures(json))
        return report_fail(report, WISP_ERROR_DAMAGED, "page 0 names no \"image\"");
    if (!image && cJSON_GetObjectItem(json, "skeleton"))
        return report_fail(report, WISP_ERROR_FORMAT,
                           "this is a Spine skeleton, which wisp does not read; render it to "
                           "numbered PNG frames, and load their folder");
    if (!image)
        return report_fail(
            report, WISP_ERROR_FORMAT, "%s",
            is_packed
                ? "no image of the same name lies beside it, and \"meta\" names none"
                : "this JSON is no sheet: it has neither \"texture\" nor \"frames\" and \"meta\"");
    Report trial = {0};
    wisp_file file;
    if (is_packed)
        return fetch_sheet_page(fetcher, report->file, image, &file, report) &&
               fetch_keep(fetcher, &file, sheet_textures(json) ? image : "", &source->members,
                          report);
    if (fetch_referenced(fetcher, report->file, image, &file, &trial))
        return fetch_keep(fetcher, &file, "", &source->members, report);
    return report_fail(report, trial.status, "its image \"%.80s\": %.120s", image, trial.cause);
}

// The file that was read is a sheet's JSON, so this makes it the sheet and reads its image instead.
// A packed sheet is the same sprite under either name, so if the image lies beside the JSON, *image
// gets its name, to look for settings under.
static bool follow_description(SpriteSource *source, const Fetcher *fetcher, char **image,
                               Report *report) {
    JsonFile *sheet = &source->sheet;
    if (main_file(source).size > MAX_JSON_BYTES)
        return report_fail(report, WISP_ERROR_LIMIT,
                           "the file is over the limit of 16 MiB of JSON");
    json_file_parse(sheet, text_copy(report->file), main_file(source));
    members_free(&source->members);
    if (!sheet->json)
        return report_fail(report, sheet->fault.status, "%s", sheet->fault.cause);
    if (sheet->is_packed_sheet && !has_several_pages(sheet->json))
        *image = read_image_beside(source, fetcher, report->file);
    return *image || read_named_image(source, fetcher, report);
}

// A file whose name ends in .json counts whatever it starts with, so that its fault is reported by
// line and column.
static bool looks_like_json(SpriteSource *source, const char *name) {
    enum { BYTES_LOOKED_AT = 256 };
    const Reader bytes = main_file(source);
    if (bytes.size > 0 && text_ends_with_nocase(name, ".json"))
        return true;
    char *start = text_from_file(bytes.data, MIN(bytes.size, BYTES_LOOKED_AT));
    source->lacked_memory |= !start;
    const char *first = start ? start + strspn(start, " \t\n") : "";
    const bool is_json =
        *first == '{' || strncmp(first, "//", 2) == 0 || strncmp(first, "/*", 2) == 0;
    memory_free(start);
    return is_json;
}

static bool lacks_settings(const SpriteSource *source) {
    return source->settings.fault.status == WISP_ERROR_NOT_FOUND;
}

// A sheet in Phaser 3's layout is the same sprite under the name of its JSON and of each page, so
// a name that has no settings file of its own takes the JSON's, or else the first page's.
static void read_shared_settings(SpriteSource *source, const Fetcher *fetcher, const char *name) {
    const JsonFile *sheet = &source->sheet;
    const char *first_page = sheet_first_page(sheet->json);
    if (sheet_lists_page(sheet->json, name) && lacks_settings(source))
        read_settings(source, fetcher, text_format("%s.json", sheet->name));
    if (first_page && lacks_settings(source))
        read_settings(source, fetcher,
                      text_format("%.*s%s.json", (int)(text_base_name(name) - name), name,
                                  text_base_name(first_page)));
}

// `image` is the name of the image that lies beside a sheet's JSON, or null.
static void find_settings(SpriteSource *source, const Fetcher *fetcher, const char *name,
                          const char *image) {
    const JsonFile *sheet = &source->sheet;
    read_settings(source, fetcher, text_format("%s.json", name));
    if (image && lacks_settings(source))
        read_settings(source, fetcher, text_format("%s.json", image));
    else if (sheet_textures(sheet->json) &&
             (strcmp(name, sheet->name) == 0 || sheet_lists_page(sheet->json, name)))
        read_shared_settings(source, fetcher, name);
}

static bool read_further_files(SpriteSource *source, const Fetcher *fetcher, Report *report) {
    source->skipped.file = "";
    if (source->format->further_files == FURTHER_SP2_PICTURES)
        return read_sp2_pictures(fetcher, &source->members, report);
    if (source->format->further_files == FURTHER_SPR_REPLACEMENTS)
        return read_spr_replacements(fetcher, &source->members, &source->skipped, report);
    return !source->sheet.is_packed_sheet || !source->sheet.json ||
           sheet_layout_read(&source->layout, &source->sheet, fetcher, &source->members,
                             &source->skipped, report);
}

static bool fail_as_collection(const char *kind, Report *report) {
    return report_fail(report, WISP_ERROR_FORMAT, "%s holds many sprites; name one, as in %s:TROO",
                       kind, text_base_name(report->file));
}

// Goes on from the file that has the sprite's name, which is an image or the JSON of a sheet.
static bool read_from_file(SpriteSource *source, const Fetcher *fetcher, bool with_settings,
                           Report *report) {
    const char *name = report->file;
    char *image = NULL;
    bool read = recognize(source, name, &(Report){0});
    if (read)
        look_for_sheet(source, fetcher, name);
    else if (is_archive_name(name))
        read = fail_as_collection("an archive", report);
    else
        read = (!looks_like_json(source, name) ||
                follow_description(source, fetcher, &image, report)) &&
               recognize_image(source, name, report);
    if (read && with_settings)
        find_settings(source, fetcher, name, image);
    memory_free(image);
    return read && read_further_files(source, fetcher, report) &&
           (!source->format->open_container || fail_as_collection("a WAD", report));
}

// A folder is the same sprite, with the same settings files, with or without its final slash.
static int length_without_slash(const char *name) {
    return (int)strlen(name) - is_folder_entry(name);
}

// Reads a folder or a pattern, after the name has failed as a file with the cause in the report.
static bool read_from_frames(SpriteSource *source, const Fetcher *fetcher, bool with_settings,
                             Report *report) {
    const char *name = report->file;
    Report gathering = {.file = ""};
    const bool is_read = frames_gather(fetcher, name, report, &source->members, &gathering);
    source->left_out = gathering.warnings;
    if (!is_read)
        return report_fail(report, gathering.status, "%s", gathering.cause);
    report->status = WISP_OK;
    source->format = format_named(FRAMES_FORMAT);
    if (with_settings)
        read_settings(source, fetcher, text_format("%.*s.json", length_without_slash(name), name));
    return true;
}

// At the top of a game's folder, sprites.json maps classes to sprites and holds no settings.
static void read_defaults(SpriteSource *source, const Fetcher *fetcher, const char *collection) {
    if (text_equal_nocase(collection, "sprites"))
        return;
    json_file_read(&source->defaults, text_format("%s.json", collection), fetcher);
    source->lacked_memory |= source->defaults.fault.status == WISP_ERROR_MEMORY;
    if (source->defaults.is_packed_sheet && source->defaults.json)
        json_file_free(&source->defaults);
}

// Reads a sprite such as doom2.wad:TROO, whose settings are in doom2.wad.TROO.json, over the
// defaults in doom2.wad.json.
static bool read_from_collection(SpriteSource *source, const Fetcher *fetcher,
                                 const char *inner_name, bool with_settings, Report *report) {
    char *collection = text_format("%.*s", (int)(inner_name - 1 - report->file), report->file);
    if (!collection)
        return report_no_memory(report);
    source->format = collection_gather(fetcher, collection, inner_name, &source->members, report);
    collection[length_without_slash(collection)] = '\0';
    if (source->format && with_settings) {
        read_settings(source, fetcher, text_format("%s.%s.json", collection, inner_name));
        read_defaults(source, fetcher, collection);
    }
    memory_free(collection);
    return source->format != NULL;
}

// A real file wins over every other meaning of its name, except that of a sprite in a WAD.
static bool read_files(SpriteSource *source, const Fetcher *fetcher, bool with_settings,
                       Report *report) {
    const char *name = report->file, *inner_name = wisp_inner_name(name);
    const bool is_in_wad =
        inner_name && inner_name - name >= 4 && text_starts_with_nocase(inner_name - 4, "wad:");
    if (is_in_wad)
        return read_from_collection(source, fetcher, inner_name, with_settings, report);
    if (read_main_file(source, fetcher, name, report))
        return read_from_file(source, fetcher, with_settings, report);
    if (report->status == WISP_ERROR_LIMIT) { // what the file is says more than its size does
        if (is_archive_name(name))
            return fail_as_collection("an archive", report);
        explain_unsupported(&(Reader){0}, name, report);
    }
    if (!inner_name || report->status == WISP_ERROR_LIMIT || report->status == WISP_ERROR_MEMORY)
        return read_from_frames(source, fetcher, with_settings, report);
    report->status = WISP_OK;
    return read_from_collection(source, fetcher, inner_name, with_settings, report);
}

bool source_read(SpriteSource *source, const Fetcher *fetcher, bool with_settings, Report *report) {
    source->shares = memory_zeroed(1, sizeof *source->shares);
    const bool read = source->shares && read_files(source, fetcher, with_settings, report);
    if (source->lacked_memory || !source->shares)
        return report_no_memory(report);
    if (!read)
        return false;
    settings_drop_repeats(source->settings.json);
    settings_drop_repeats(source->defaults.json);
    source_read_palette(source, fetcher, report->file);
    const Hash parts[] = {members_hash(&source->members), source->layout.packs_hash};
    source->members_hash = hash_bytes((Hash){0}, parts, sizeof parts);
    for (size_t i = 0; i < source->skipped.warnings.count; i++)
        source->members_hash = hash_text(source->members_hash, source->skipped.warnings.items[i]);
    return true;
}

Settings source_settings(const SpriteSource *source) {
    return (Settings){.layers = {[SETTINGS_DEFAULTS].json = source->defaults.json,
                                 [SETTINGS_FILE].json = source->settings.json,
                                 [SETTINGS_OVERRIDES].json = source->overrides},
                      .format = source->format};
}

void source_read_palette(SpriteSource *source, const Fetcher *fetcher, const char *name) {
    const Settings settings = source_settings(source);
    const char *file = cJSON_GetStringValue(settings_find(&settings, "palette").json);
    source->palette = (SpritePalette){0};
    if (file)
        palette_read_named(&source->palette, fetcher, name, file);
    if (!source->palette.is_known && source->format->uses_game_palette)
        palette_read_game(&source->palette, fetcher);
}

SpriteSource *source_derive(const SpriteSource *source) {
    SpriteSource *derived = memory_allocate(sizeof *derived);
    cJSON *overrides = cJSON_Duplicate(source->overrides, true);
    if (!derived || (source->overrides && !overrides)) {
        cJSON_Delete(overrides);
        memory_free(derived);
        return NULL;
    }
    *derived = *source;
    derived->base = source->base ? source->base : (SpriteSource *)source;
    derived->overrides = overrides;
    atomic_fetch_add(source->shares, 1);
    if (source->side_files)
        source->side_files->references++;
    return derived;
}

bool source_is_shared(const SpriteSource *source) {
    return source->shares && *source->shares > 0;
}

void side_files_release(SideFiles *files) {
    if (!files || --files->references > 0)
        return;
    for (int kind = 0; kind < SPRITE_MAP_KINDS; kind++) {
        memory_free(files->maps[kind].name);
        source_destroy(files->maps[kind].source);
    }
    for (size_t i = 0; i < files->palettes.count; i++)
        memory_free(files->palettes.items[i].name);
    memory_free(files->palettes.items);
    index_free(&files->palette_index);
    memory_free(files);
}

void source_destroy(SpriteSource *source) {
    if (source && source->base) {
        SpriteSource *derived = source;
        source = derived->base;
        cJSON_Delete(derived->overrides);
        side_files_release(derived->side_files);
        memory_free(derived);
    }
    if (!source || (source->shares && atomic_fetch_sub(source->shares, 1) > 0))
        return;
    memory_free((void *)source->shares);
    members_free(&source->members);
    json_file_free(&source->settings);
    json_file_free(&source->defaults);
    json_file_free(&source->sheet);
    warnings_free(&source->left_out);
    sheet_layout_free(&source->layout);
    warnings_free(&source->skipped.warnings);
    cJSON_Delete(source->overrides);
    side_files_release(source->side_files);
    memory_free(source);
}
