// Finding and reading the files of one sprite.
#include "sprites/source.h"

#include "sprites/formats/sheet.h"
#include "sprites/formats/wad_lumps.h"
#include "sprites/library.h"
#include "sprites/settings/values.h"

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

// Takes the name, which is null if memory ran out.
static bool read_formatted(const wisp_host *host, char *name, Writer *bytes, Report *report) {
    Report attempt = {.file = name};
    const bool read =
        name ? host_read(host, MAX_FILE_BYTES, bytes, &attempt) : report_no_memory(&attempt);
    free(name);
    report->status = WISP_OK;
    return read || report_fail(report, attempt.status, "%s", attempt.cause);
}

static bool leaves_its_folder(const char *name) {
    bool leaves = *name == '/' || *name == '\\' || strchr(name, ':');
    for (const char *part = name; *part; part += strcspn(part, "/\\"), part += *part != '\0')
        leaves |= strcspn(part, "/\\") == 2 && strncmp(part, "..", 2) == 0;
    return leaves;
}

bool host_read_named(const wisp_host *host, const char *by, const char *name, Writer *bytes,
                     Report *report) {
    if (leaves_its_folder(name))
        return report_fail(report, WISP_ERROR_NOT_FOUND,
                           "a name may not be absolute or hold \"..\"");
    const int folder = (int)(text_base_name(by) - by);
    return read_formatted(host, text_format("%.*s%s", folder, by, name), bytes, report) ||
           (report->status == WISP_ERROR_NOT_FOUND &&
            read_formatted(host, text_copy(name), bytes, report));
}

static void document_free(Document *document) {
    free(document->name);
    cJSON_Delete(document->json);
    *document = (Document){0};
}

// Takes the name. Returns whether the text looks like a packed sheet's, even if it is broken.
static bool document_read(Document *document, char *name, const wisp_host *host) {
    document_free(document);
    document->fault.file = document->name = name;
    Writer text = {0};
    if (!name)
        report_no_memory(&document->fault);
    else if (host_read(host, MAX_JSON_BYTES, &text, &document->fault))
        document->json = json_parse(text.data, text.size, &document->fault);
    const bool is_sheet = document->json ? is_packed_sheet(document->json)
                                         : strstr(writer_text(&text), "\"frame\"") != NULL;
    writer_free(&text);
    return is_sheet;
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
static void read_settings(Source *source, const wisp_host *host, char *name) {
    if (!document_read(&source->settings, name, host))
        return;
    if (!source->sheet.name && source->format->can_be_sheet)
        source->sheet = source->settings;
    else
        document_free(&source->settings);
    source->settings = (Document){0};
}

static void look_for_sheet(Source *source, const wisp_host *host, const char *name) {
    const int stem = stem_length(name, (int)strlen(name));
    if (source->format->can_be_sheet && !text_ends_with(name, ".apng") &&
        !document_read(&source->sheet, text_format("%.*s.json", stem, name), host))
        document_free(&source->sheet);
}

// hero.png for hero.json, hero.png.json and hero.aseprite.json. Returns the name, to free.
static char *read_image_of_same_stem(Source *source, const wisp_host *host, const char *name) {
    static const char *const extensions[] = {"", ".png", ".webp", ".gif", ".jpg", ".tga", ".bmp"};
    const int stem = stem_length(name, (int)strlen(name));
    for (size_t i = 0; i < 2 * COUNT_OF(extensions); i++) {
        char *image =
            text_format("%.*s%s", i < COUNT_OF(extensions) ? stem : stem_length(name, stem), name,
                        extensions[i % COUNT_OF(extensions)]);
        Report attempt = {.file = image};
        if (image && host_read(host, MAX_FILE_BYTES, &source->file, &attempt)) {
            const Reader bytes = bytes_of(source);
            const Format *format = format_recognize(&bytes, image, &attempt);
            if (format && format->can_be_sheet)
                return image;
        }
        writer_free(&source->file);
        free(image);
    }
    return NULL;
}

static bool read_named_image(Source *source, const wisp_host *host, Report *report) {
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
    return host_read_named(host, report->file, image, &source->file, &attempt) ||
           (is_packed &&
            host_read_named(host, report->file, text_base_name(image), &source->file, &attempt)) ||
           report_fail(report, attempt.status, "its image \"%.80s\": %.120s", image, attempt.cause);
}

// The file is a sheet's JSON: swaps it for the image. A packed sheet is the same sprite by either
// name, so *image gets the name to look for settings under, if it is known.
static bool follow_description(Source *source, const wisp_host *host, char **image,
                               Report *report) {
    if (source->file.size > MAX_JSON_BYTES)
        return report_fail(report, WISP_ERROR_LIMIT,
                           "the file is over the limit of 16 MiB of JSON");
    source->sheet.name = text_copy(report->file);
    if (!source->sheet.name)
        return report_no_memory(report);
    source->sheet.json = json_parse(source->file.data, source->file.size, report);
    writer_free(&source->file);
    if (is_packed_sheet(source->sheet.json))
        *image = read_image_of_same_stem(source, host, report->file);
    return source->sheet.json && (*image || read_named_image(source, host, report));
}

static bool looks_like_json(const Source *source) {
    enum { BYTES_LOOKED_AT = 256 };
    char *start = text_from_file(source->file.data, MIN(source->file.size, BYTES_LOOKED_AT));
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

static bool read_plain(Source *source, const wisp_host *host, bool with_settings, Report *report) {
    const char *name = report->file;
    if (!host_read(host, MAX_FILE_BYTES, &source->file, report))
        return false;
    char *image = NULL;
    bool read = recognize(source, name, &(Report){0});
    if (read)
        look_for_sheet(source, host, name);
    else
        read = (!looks_like_json(source) || follow_description(source, host, &image, report)) &&
               recognize(source, name, report);
    if (read && with_settings)
        read_settings(source, host, text_format("%s.json", name));
    if (read && with_settings && image && source->settings.fault.status == WISP_ERROR_NOT_FOUND)
        read_settings(source, host, text_format("%s.json", image));
    free(image);
    return read &&
           (source->format != &FORMAT_WAD ||
            report_fail(report, WISP_ERROR_FORMAT,
                        "a WAD holds many sprites; name one, as in %s:TROO", text_base_name(name)));
}

static bool read_from_wad(Source *source, const wisp_host *host, const char *prefix,
                          bool with_settings, Report *report) {
    const int length = (int)(prefix - 1 - report->file);
    bool read =
        read_formatted(host, text_format("%.*s", length, report->file), &source->file, report) &&
        recognize(source, "", report) &&
        (source->format == &FORMAT_WAD || report_fail(report, WISP_ERROR_FORMAT, "not a Doom WAD"));
    Writer lumps = {0};
    read = read && wad_extract(bytes_of(source), prefix, &lumps, report);
    writer_free(&source->file);
    source->file = lumps;
    if (read && with_settings)
        read_settings(source, host, text_format("%.*s.%s.json", length, report->file, prefix));
    return read;
}

bool source_read(Source *source, const wisp_library *library, bool with_settings, Report *report) {
    const char *prefix = text_wad_sprite(report->file);
    if (!(prefix ? read_from_wad(source, &library->host, prefix, with_settings, report)
                 : read_plain(source, &library->host, with_settings, report)))
        return false;
    source_read_palette(source, library, report->file);
    return source->settings.fault.status != WISP_ERROR_MEMORY || report_no_memory(report);
}

const cJSON *source_setting(const Source *source, const char *key) {
    const cJSON *overridden = cJSON_GetObjectItem(source->overrides, key);
    return overridden ? overridden : cJSON_GetObjectItem(source->settings.json, key);
}

void source_free(Source *source) {
    writer_free(&source->file);
    document_free(&source->settings);
    document_free(&source->sheet);
    cJSON_Delete(source->overrides);
    *source = (Source){0};
}

static int compare_prefixes(const void *a, const void *b) {
    return strncmp(((const Lump *)a)->name, ((const Lump *)b)->name, PREFIX_LETTERS);
}

wisp_status wisp_list_wad(const wisp_library *library, const char *name,
                          void (*found)(void *user, const char *prefix), void *user) {
    if (!library || !name || !found)
        return WISP_ERROR_ARGUMENT;
    Report report = {.file = name};
    Source source = {0};
    Wad wad = {0};
    if (host_read(&library->host, MAX_FILE_BYTES, &source.file, &report) &&
        recognize(&source, "", &report) && source.format != &FORMAT_WAD)
        report_fail(&report, WISP_ERROR_FORMAT, "not a Doom WAD");
    if (report.status == WISP_OK && wad_read(bytes_of(&source), &wad, &report) &&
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
    source_free(&source);
    return report.status;
}
