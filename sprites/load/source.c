// Finding and reading the files of one sprite.
#include "sprites/load/source.h"

#include "common/text_file.h"
#include "sprites/formats/sheet.h"
#include "sprites/formats/wad_lumps.h"
#include "sprites/library/library.h"
#include "sprites/settings/settings.h"

#include <stdlib.h>

static void document_free(Document *document) {
    free(document->name);
    cJSON_Delete(document->json);
    *document = (Document){0};
}

// Takes the name. Returns whether the text looks like a packed sheet's, even if it is broken.
static bool document_read(Document *document, char *name, const Fetcher *fetcher) {
    document_free(document);
    document->fault.file = document->name = name;
    Writer text = {0};
    if (!name)
        report_no_memory(&document->fault);
    else if (fetch(fetcher, MAX_JSON_BYTES, &text, &document->fault))
        document->json = json_parse(text.data, text.size, &document->fault);
    if (document->fault.status != WISP_ERROR_NOT_FOUND)
        document->content = hash_bytes((Hash){0}, text.data, text.size);
    document->is_empty = document->json && text.size == 0;
    const bool is_sheet = document->json ? is_packed_sheet(document->json)
                                         : strstr(writer_text(&text), "\"frame\"") != NULL;
    writer_free(&text);
    return is_sheet;
}

bool document_is_unfinished(const Document *document) {
    const wisp_status status = document->fault.status;
    return document->is_empty || (status != WISP_OK && status != WISP_ERROR_NOT_FOUND);
}

// The length of the name without its last extension.
static int stem_length(const char *name, int length) {
    for (int i = length - 1; i > text_base_name(name) - name; i--)
        if (name[i] == '.')
            return i;
    return length;
}

static Reader bytes_of(const Source *source) {
    return reader_over(source->file.data, source->file.size);
}

// hero.json may be a packed sheet's, and so may hero.png.json, which then is no settings file.
static void read_settings(Source *source, const Fetcher *fetcher, char *name) {
    const bool takes_sheet = !source->sheet.name && format_can_be_sheet(source->format);
    const bool is_sheet = document_read(&source->settings, name, fetcher);
    source->lacked_memory |= source->settings.fault.status == WISP_ERROR_MEMORY;
    if (!is_sheet || (!source->settings.json && !takes_sheet))
        return;
    if (takes_sheet)
        source->sheet = source->settings;
    else
        document_free(&source->settings);
    source->settings = (Document){0};
}

static void look_for_sheet(Source *source, const Fetcher *fetcher, const char *name) {
    const int stem = stem_length(name, (int)strlen(name));
    if (!format_can_be_sheet(source->format) || text_ends_with_nocase(name, ".apng"))
        return;
    const bool is_sheet =
        document_read(&source->sheet, text_format("%.*s.json", stem, name), fetcher);
    source->lacked_memory |= source->sheet.fault.status == WISP_ERROR_MEMORY;
    source->sheet_is_unfinished = document_is_unfinished(&source->sheet);
    if (!is_sheet)
        document_free(&source->sheet);
}

// hero.png for hero.json, hero.png.json and hero.aseprite.json. Returns the name, to free.
static char *read_image_of_same_stem(Source *source, const Fetcher *fetcher, const char *name) {
    static const char *const extensions[] = {"", ".png", ".webp", ".gif", ".jpg", ".tga", ".bmp"};
    const int stem = stem_length(name, (int)strlen(name));
    for (size_t i = 0; i < 2 * COUNT_OF(extensions); i++) {
        char *image =
            text_format("%.*s%s", i < COUNT_OF(extensions) ? stem : stem_length(name, stem), name,
                        extensions[i % COUNT_OF(extensions)]);
        Report attempt = {.file = image};
        if (image && fetch(fetcher, MAX_FILE_BYTES, &source->file, &attempt)) {
            const Reader bytes = bytes_of(source);
            const Format *format = format_recognize(&bytes, image, &attempt);
            if (format && format_can_be_sheet(format))
                return image;
        }
        source->lacked_memory |= !image || attempt.status == WISP_ERROR_MEMORY;
        writer_free(&source->file);
        free(image);
    }
    return NULL;
}

static bool read_named_image(Source *source, const Fetcher *fetcher, Report *report) {
    const cJSON *json = source->sheet.json, *texture = cJSON_GetObjectItem(json, "texture");
    if (!texture)
        texture = cJSON_GetObjectItem(cJSON_GetObjectItem(json, "animation"), "texture");
    const bool is_packed = is_packed_sheet(json);
    const char *image = cJSON_GetStringValue(
        is_packed ? cJSON_GetObjectItem(cJSON_GetObjectItem(json, "meta"), "image") : texture);
    if (!image)
        return report_fail(
            report, WISP_ERROR_FORMAT, "%s",
            is_packed
                ? "no image of the same name lies beside it, and \"meta\" names none"
                : "this JSON is no sheet: it has neither \"texture\" nor \"frames\" and \"meta\"");
    Report attempt = {0};
    // A packer's path is often that of the artist's own disk.
    return fetch_named(fetcher, report->file, image, &source->file, &attempt) ||
           (is_packed && attempt.status != WISP_ERROR_MEMORY &&
            fetch_named(fetcher, report->file, text_base_name(image), &source->file, &attempt)) ||
           report_fail(report, attempt.status, "its image \"%.80s\": %.120s", image, attempt.cause);
}

// The file is a sheet's JSON: swaps it for the image. A packed sheet is the same sprite by either
// name, so *image gets the name to look for settings under, if it is known.
static bool follow_description(Source *source, const Fetcher *fetcher, char **image,
                               Report *report) {
    if (source->file.size > MAX_JSON_BYTES)
        return report_fail(report, WISP_ERROR_LIMIT,
                           "the file is over the limit of 16 MiB of JSON");
    source->sheet.name = text_copy(report->file);
    if (!source->sheet.name)
        return report_no_memory(report);
    source->sheet.content = hash_bytes((Hash){0}, source->file.data, source->file.size);
    source->sheet.json = json_parse(source->file.data, source->file.size, report);
    writer_free(&source->file);
    if (is_packed_sheet(source->sheet.json))
        *image = read_image_of_same_stem(source, fetcher, report->file);
    return source->sheet.json && (*image || read_named_image(source, fetcher, report));
}

static bool looks_like_json(Source *source) {
    enum { BYTES_LOOKED_AT = 256 };
    char *start = text_from_file(source->file.data, MIN(source->file.size, BYTES_LOOKED_AT));
    source->lacked_memory |= !start;
    const char *first = start ? start + strspn(start, " \t\n") : "";
    const bool is_json =
        *first == '{' || strncmp(first, "//", 2) == 0 || strncmp(first, "/*", 2) == 0;
    free(start);
    return is_json;
}

static bool recognize(Source *source, const char *name, Report *report) {
    const Reader bytes = bytes_of(source);
    source->format = format_recognize(&bytes, name, report);
    return source->format != NULL;
}

static bool read_plain(Source *source, const Fetcher *fetcher, bool with_settings, Report *report) {
    const char *name = report->file;
    if (!fetch(fetcher, MAX_FILE_BYTES, &source->file, report))
        return false;
    char *image = NULL;
    bool read = recognize(source, name, &(Report){0});
    if (read)
        look_for_sheet(source, fetcher, name);
    else
        read = (!looks_like_json(source) || follow_description(source, fetcher, &image, report)) &&
               recognize(source, name, report);
    if (read && with_settings)
        read_settings(source, fetcher, text_format("%s.json", name));
    if (read && with_settings && image && source->settings.fault.status == WISP_ERROR_NOT_FOUND)
        read_settings(source, fetcher, text_format("%s.json", image));
    free(image);
    return read &&
           (!source->format->is_collection ||
            report_fail(report, WISP_ERROR_FORMAT,
                        "a WAD holds many sprites; name one, as in %s:TROO", text_base_name(name)));
}

// A WAD is large beside any one sprite in it, so it is not copied. Return it if this succeeds.
static bool borrow_wad(const Fetcher *fetcher, const char *name, wisp_file *file, Report *report) {
    Report attempt = {.file = name};
    if (!fetch_borrow(fetcher, MAX_FILE_BYTES, file, &attempt))
        return report_fail(report, attempt.status, "%s", attempt.cause);
    const Reader bytes = reader_over(file->data, file->size);
    const Format *format = format_recognize(&bytes, "", report);
    if (format && format->is_collection)
        return true;
    fetch_return(fetcher, file);
    return format && report_fail(report, WISP_ERROR_FORMAT, "not a Doom WAD");
}

static bool read_from_wad(Source *source, const Fetcher *fetcher, const char *prefix,
                          bool with_settings, Report *report) {
    const int length = (int)(prefix - 1 - report->file);
    char *name = text_format("%.*s", length, report->file);
    wisp_file wad = {0};
    const bool is_there = name ? borrow_wad(fetcher, name, &wad, report) : report_no_memory(report);
    free(name);
    if (!is_there)
        return false;
    source->format = format_named("wad");
    const bool read = wad_extract(reader_over(wad.data, wad.size), prefix, &source->file, report);
    fetch_return(fetcher, &wad);
    if (read && with_settings)
        read_settings(source, fetcher, text_format("%.*s.%s.json", length, report->file, prefix));
    return read;
}

bool source_read(Source *source, const Fetcher *fetcher, bool with_settings, Report *report) {
    const char *prefix = wisp_inner_name(report->file);
    const bool read = prefix ? read_from_wad(source, fetcher, prefix, with_settings, report)
                             : read_plain(source, fetcher, with_settings, report);
    if (!read || source->lacked_memory)
        return source->lacked_memory && report_no_memory(report);
    settings_drop_repeats(source->settings.json);
    source_read_palette(source, fetcher, report->file);
    source->file_hash = hash_bytes((Hash){0}, source->file.data, source->file.size);
    return true;
}

const cJSON *source_setting(const Source *source, const char *key) {
    const cJSON *overridden = cJSON_GetObjectItem(source->overrides, key);
    return overridden ? overridden : cJSON_GetObjectItem(source->settings.json, key);
}

void source_destroy(Source *source) {
    if (!source)
        return;
    writer_free(&source->file);
    document_free(&source->settings);
    document_free(&source->sheet);
    cJSON_Delete(source->overrides);
    free(source);
}

static int compare_prefixes(const void *a, const void *b) {
    return strncmp(((const Lump *)a)->name, ((const Lump *)b)->name, PREFIX_LETTERS);
}

wisp_status wisp_list_wad(const wisp_library *library, const char *name,
                          void (*found)(void *user, const char *prefix), void *user) {
    if (!library || !name || !found)
        return WISP_ERROR_ARGUMENT;
    Report report = {.file = name};
    const Fetcher fetcher = {.host = &library->host};
    wisp_file file = {0};
    Wad wad = {0};
    const bool is_there = borrow_wad(&fetcher, name, &file, &report);
    if (is_there && wad_read(reader_over(file.data, file.size), &wad, &report) &&
        wad.sprites.count > 0)
        qsort(wad.sprites.items, wad.sprites.count, sizeof(Lump), compare_prefixes);
    for (size_t i = 0; report.status == WISP_OK && i < wad.sprites.count; i++) {
        Lump *lump = &wad.sprites.items[i];
        lump->name[PREFIX_LETTERS] = '\0';
        if (i == 0 || compare_prefixes(lump, lump - 1) != 0)
            found(user, lump->name);
    }
    if (report.status != WISP_OK)
        host_log(&library->host, WISP_LOG_ERROR, "%s: %s", name, report.cause);
    free(wad.sprites.items);
    if (is_there)
        fetch_return(&fetcher, &file);
    return report.status;
}
