#include "sprites/load/sheet_layout.h"

#include "common/allocator.h"
#include "sprites/formats/sheet_json.h"
#include "sprites/formats/sheet_packed.h"

enum { MAX_PAGES = 1024 };

typedef struct LayoutReader {
    SheetLayout *layout;
    const JsonFile *sheet;
    const Fetcher *fetcher;
    Members *members;
    size_t pack_bytes; // the size of the related packs' JSON so far
} LayoutReader;

const char *sheet_first_page(const cJSON *json) {
    const cJSON *textures = sheet_textures(json);
    const cJSON *owner = textures ? textures->child : cJSON_GetObjectItem(json, "meta");
    return cJSON_GetStringValue(cJSON_GetObjectItem(owner, "image"));
}

static const cJSON *find_texture(const cJSON *textures, const char *file) {
    const cJSON *texture;
    cJSON_ArrayForEach (texture, textures)
        if (text_equal_nocase(text_base_name(sheet_text(texture, "image")), text_base_name(file)))
            return texture;
    return NULL;
}

bool sheet_lists_page(const cJSON *json, const char *file) {
    return find_texture(sheet_textures(json), file) != NULL;
}

// A packer often writes a path on the artist's own disk, so its last part is tried too.
bool fetch_sheet_page(const Fetcher *fetcher, const char *sheet, const char *name, wisp_file *file,
                      Report *report) {
    Report trial = {0};
    const char *base_name = text_base_name(name);
    return fetch_referenced(fetcher, sheet, name, file, &trial) ||
           (trial.status != WISP_ERROR_MEMORY && base_name != name &&
            fetch_referenced(fetcher, sheet, base_name, file, &trial)) ||
           report_fail(report, trial.status, "its image \"%.80s\": %.120s", name, trial.cause);
}

static bool add_page(LayoutReader *reader, SheetPage page, Report *report) {
    return ARRAY_PUSH(reader->layout->pages, page) || report_no_memory(report);
}

static bool read_page(LayoutReader *reader, SheetPage page, Report *report) {
    if (!page.name || !*page.name)
        return report_fail(report, WISP_ERROR_DAMAGED, "page %zu names no \"image\"",
                           reader->layout->pages.count);
    wisp_file file;
    page.member = reader->members->list.count;
    return fetch_sheet_page(reader->fetcher, reader->sheet->name, page.name, &file, report) &&
           fetch_keep(reader->fetcher, &file, page.name, reader->members, report) &&
           add_page(reader, page, report);
}

static bool check_page_count(const cJSON *list, Report *report) {
    return cJSON_GetArraySize(list) <= MAX_PAGES ||
           report_fail(report, WISP_ERROR_LIMIT, "over the limit of %d pages", MAX_PAGES);
}

static bool read_textures(LayoutReader *reader, const cJSON *textures, Report *report) {
    const cJSON *loaded = find_texture(textures, report->file);
    loaded = loaded ? loaded : textures->child;
    bool is_read = check_page_count(textures, report);
    for (const cJSON *texture = textures->child; is_read && texture; texture = texture->next) {
        const SheetPage page = {.name = textures->child->next ? sheet_text(texture, "image") : NULL,
                                .frames = cJSON_GetObjectItem(texture, "frames"),
                                .animations =
                                    texture == textures->child
                                        ? cJSON_GetObjectItem(reader->sheet->json, "animations")
                                        : NULL};
        is_read =
            texture == loaded ? add_page(reader, page, report) : read_page(reader, page, report);
    }
    return is_read;
}

static SheetPage page_of_pack(const cJSON *json, const char *name) {
    return (SheetPage){.name = name,
                       .frames = cJSON_GetObjectItem(json, "frames"),
                       .animations = cJSON_GetObjectItem(json, "animations")};
}

static bool parse_pack(LayoutReader *reader, const char *name, Reader bytes, Report *report) {
    SheetLayout *layout = reader->layout;
    reader->pack_bytes += bytes.size;
    if (reader->pack_bytes > MAX_JSON_BYTES)
        return report_fail(report, WISP_ERROR_LIMIT,
                           "the related packs are over the limit of %d MiB of JSON",
                           MAX_JSON_BYTES >> 20);
    JsonFile pack = {0};
    json_file_parse(&pack, text_copy(name), bytes);
    layout->packs_hash = hash_bytes(layout->packs_hash, &pack.content, sizeof pack.content);
    if (!pack.json)
        report_fail(report, pack.fault.status, "%s", pack.fault.cause);
    else if (!pack.is_packed_sheet || sheet_textures(pack.json))
        report_fail(report, WISP_ERROR_FORMAT, "it lacks \"frames\" or \"meta\"");
    else if (ARRAY_PUSH(layout->packs, pack))
        return true;
    else
        report_no_memory(report);
    json_file_free(&pack);
    return false;
}

static bool read_pack(LayoutReader *reader, const char *name, Report *report) {
    wisp_file file;
    if (!fetch_referenced(reader->fetcher, reader->sheet->name, name, &file, report))
        return false;
    const bool is_parsed = parse_pack(reader, name, file_reader(&file), report);
    fetch_release(reader->fetcher, &file);
    if (!is_parsed)
        return false;
    const cJSON *json = reader->layout->packs.items[reader->layout->packs.count - 1].json;
    return read_page(reader, page_of_pack(json, sheet_first_page(json)), report);
}

// Some packers list the sheet itself among its related packs.
static bool is_repeat(const JsonFile *sheet, const cJSON *list, const cJSON *item) {
    for (const cJSON *earlier = list->child; earlier != item; earlier = earlier->next)
        if (cJSON_IsString(earlier) && text_equal_nocase(earlier->valuestring, item->valuestring))
            return true;
    return text_equal_nocase(text_base_name(item->valuestring), text_base_name(sheet->name));
}

static bool read_packs(LayoutReader *reader, Report *skipped, Report *report) {
    const cJSON *json = reader->sheet->json, *item;
    const cJSON *list =
        cJSON_GetObjectItem(cJSON_GetObjectItem(json, "meta"), "related_multi_packs");
    if (!check_page_count(list, report) || !add_page(reader, page_of_pack(json, NULL), report))
        return false;
    if (list && !cJSON_IsArray(list) && !cJSON_IsNull(list))
        report_warn(skipped, "\"related_multi_packs\" must be a list of file names");
    cJSON_ArrayForEach (item, list) {
        Report trial = {0};
        if (!cJSON_IsString(item))
            report_warn(skipped, "\"related_multi_packs\" must be a list of file names");
        else if (is_repeat(reader->sheet, list, item) ||
                 read_pack(reader, item->valuestring, &trial))
            continue;
        else if (trial.status == WISP_ERROR_MEMORY || trial.status == WISP_ERROR_LIMIT)
            return report_fail(report, trial.status, "in %.80s: %.200s", item->valuestring,
                               trial.cause);
        else
            report_warn(skipped, "its related pack \"%.80s\": %.240s", item->valuestring,
                        trial.cause);
    }
    return true;
}

bool sheet_layout_read(SheetLayout *layout, const JsonFile *sheet, const Fetcher *fetcher,
                       Members *members, Report *skipped, Report *report) {
    LayoutReader reader = {layout, sheet, fetcher, .members = members};
    const cJSON *textures = sheet_textures(sheet->json);
    return textures ? read_textures(&reader, textures, report)
                    : read_packs(&reader, skipped, report);
}

void sheet_layout_free(SheetLayout *layout) {
    for (size_t i = 0; i < layout->packs.count; i++)
        json_file_free(&layout->packs.items[i]);
    memory_free(layout->packs.items);
    memory_free(layout->pages.items);
    *layout = (SheetLayout){0};
}
