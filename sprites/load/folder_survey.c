#include "sprites/load/folder_survey.h"

#include "common/allocator.h"
#include "sprites/formats/sheet_json.h"
#include "sprites/formats/sheet_packed.h"
#include "sprites/formats/sp2.h"
#include "sprites/formats/spr_replacements.h"
#include "sprites/formats/table.h"
#include "sprites/load/frame_files.h"
#include "sprites/load/map_names.h"
#include "sprites/load/mod_files.h"
#include "sprites/load/sheet_layout.h"

static bool accept_all(const char *entry, const char *argument) {
    (void)entry, (void)argument;
    return true;
}

bool survey_open(FolderSurvey *survey, const Fetcher *fetcher, char *folder, Report *report) {
    *survey = (FolderSurvey){.folder = folder};
    Report trial = {0};
    fetch_listing(fetcher, folder, (EntryFilter){.accepts = accept_all}, &survey->entries, &trial);
    survey->owners = memory_zeroed(survey->entries.count + 1, sizeof *survey->owners);
    bool has_memory = survey->owners && trial.status != WISP_ERROR_MEMORY;
    for (size_t i = 0; has_memory && i < survey->entries.count; i++)
        has_memory = index_push(&survey->index, name_key(survey->entries.items[i]));
    return has_memory || report_no_memory(report);
}

void survey_free(FolderSurvey *survey) {
    memory_free(survey->folder);
    listing_free(&survey->entries);
    index_free(&survey->index);
    memory_free(survey->owners);
    listing_free(&survey->sprites);
}

const char *survey_keep_name(FolderSurvey *survey, char *name, Report *report) {
    Listing *sprites = &survey->sprites;
    return listing_add(sprites, name, report) ? sprites->items[sprites->count - 1] : NULL;
}

// Finds the entry whose name is the first `length` characters of `name`.
static size_t find_entry(const FolderSurvey *survey, const char *name, size_t length) {
    return index_find(&survey->index, hash_bytes_nocase((Hash){0}, name, length));
}

void survey_claim(FolderSurvey *survey, const char *entry, const char *owner) {
    const size_t position = find_entry(survey, entry, strlen(entry));
    if (position != INDEX_NONE && !survey->owners[position])
        survey->owners[position] = owner;
}

const char *survey_owner(const FolderSurvey *survey, const char *entry) {
    const size_t position = find_entry(survey, entry, strlen(entry));
    return position == INDEX_NONE ? NULL : survey->owners[position];
}

// Returns the entry's owner, after making it its own if it has none. Null if memory runs out.
static const char *own_sprite(FolderSurvey *survey, size_t position, Report *report) {
    if (!survey->owners[position])
        survey->owners[position] = survey_keep_name(
            survey, text_format("%s%s", survey->folder, survey->entries.items[position]), report);
    return survey->owners[position];
}

// Claims each picture that has this file's stem. With a null owner, each claims itself.
static bool claim_by_stem(FolderSurvey *survey, const char *file, const char *owner,
                          Report *report) {
    const char *dot = strrchr(file, '.'), *extension = "";
    const int stem = (int)(dot ? (size_t)(dot - file) : strlen(file));
    for (uint32_t i = 0; extension; extension = wisp_picture_extension(i++)) {
        char *name = text_format("%.*s%s", stem, file, extension);
        if (!name)
            return report_no_memory(report);
        const size_t position = find_entry(survey, name, strlen(name));
        if (owner)
            survey_claim(survey, name, owner);
        memory_free(name);
        if (position != INDEX_NONE && !own_sprite(survey, position, report))
            return false;
    }
    return true;
}

static bool claim_sheet_files(FolderSurvey *survey, size_t position, const cJSON *json,
                              Report *report) {
    const cJSON *textures = sheet_textures(json), *item;
    const cJSON *packs =
        cJSON_GetObjectItem(cJSON_GetObjectItem(json, "meta"), "related_multi_packs");
    const bool has_one_page = cJSON_GetArraySize(textures) <= 1 && cJSON_GetArraySize(packs) == 0;
    if (has_one_page && !claim_by_stem(survey, survey->entries.items[position], NULL, report))
        return false;
    const char *owner = own_sprite(survey, position, report), *first_page = sheet_first_page(json);
    if (first_page)
        survey_claim(survey, text_base_name(first_page), owner);
    cJSON_ArrayForEach (item, textures)
        survey_claim(survey, text_base_name(sheet_text(item, "image")), owner);
    cJSON_ArrayForEach (item, packs)
        if (cJSON_IsString(item))
            survey_claim(survey, text_base_name(item->valuestring), owner);
    return owner != NULL;
}

static bool claim_for_json(FolderSurvey *survey, size_t position, const Fetcher *fetcher,
                           Report *report) {
    const char *entry = survey->entries.items[position];
    JsonFile file = {0};
    json_file_read(&file, text_format("%s%s", survey->folder, entry), fetcher);
    bool has_memory = file.fault.status != WISP_ERROR_MEMORY || report_no_memory(report);
    if (has_memory && file.is_packed_sheet && file.json)
        has_memory = claim_sheet_files(survey, position, file.json, report);
    else if (has_memory)
        has_memory = claim_by_stem(survey, entry, NULL, report);
    json_file_free(&file);
    return has_memory;
}

static bool claim_for_sp2(FolderSurvey *survey, size_t position, const Fetcher *fetcher,
                          Report *report) {
    const char *owner = own_sprite(survey, position, report);
    Report trial = {0};
    wisp_file file;
    if (!owner || !fetch(fetcher, owner, MAX_FILE_BYTES, &file, &trial))
        return (owner && trial.status != WISP_ERROR_MEMORY) || report_no_memory(report);
    uint32_t count = 0;
    bool has_memory = true;
    const bool is_valid = sp2_check(file_reader(&file), &count, &trial);
    for (uint32_t i = 0; is_valid && has_memory && i < count; i++) {
        const Sp2Frame frame = sp2_frame(file_reader(&file), i);
        has_memory = claim_by_stem(survey, text_base_name(frame.picture), owner, report);
    }
    fetch_release(fetcher, &file);
    return has_memory;
}

static bool claim_if_replacement(FolderSurvey *survey, const char *entry, Report *report) {
    ReplacementName name;
    const size_t sprite = replacement_name_parse(entry, &name)
                              ? find_entry(survey, entry, name.sprite_length)
                              : INDEX_NONE;
    if (sprite == INDEX_NONE || !text_contains_nocase(survey->entries.items[sprite], ".spr"))
        return true;
    const char *owner = own_sprite(survey, sprite, report);
    survey_claim(survey, entry, owner);
    return owner != NULL;
}

bool survey_claim_named_files(FolderSurvey *survey, const Fetcher *fetcher, Report *report) {
    bool has_memory = true;
    for (size_t i = 0; has_memory && i < survey->entries.count; i++) {
        const char *entry = survey->entries.items[i];
        if (text_ends_with_nocase(entry, ".json"))
            has_memory = claim_for_json(survey, i, fetcher, report);
        else if (text_ends_with_nocase(entry, ".sp2"))
            has_memory = claim_for_sp2(survey, i, fetcher, report);
        else
            has_memory = claim_if_replacement(survey, entry, report);
    }
    return has_memory;
}

// The mod is the folder that holds sprites/, or else the lumps' own folder.
static char *doom_sprite_name(const char *folder, LumpName lump) {
    const char *sprites = find_sprites_folder(folder);
    size_t length = sprites ? (size_t)(sprites - folder) : strlen(folder);
    if (sprites && length <= 1) // nothing but the top lies above sprites/
        length += strlen("sprites/");
    return text_format("%.*s:%.*s", (int)MAX(length - (length > 0), 1), length ? folder : ".",
                       DOOM_PREFIX_LETTERS, lump.text);
}

// The entries from `start` to `end` share their first four letters. Outside sprites/, one lump
// alone is a plain picture, and one numbered file that is no lump shows that all are frames.
static bool are_lumps_of_a_sprite(const FolderSurvey *survey, size_t start, size_t end) {
    size_t lumps = 0, frames = 0;
    bool has_clear_lump = false;
    for (size_t i = start; i < end; i++) {
        const char *entry = survey->entries.items[i];
        if (is_folder_entry(entry))
            continue;
        const bool is_lump = *sprite_lump_name(entry).text;
        lumps += is_lump;
        frames += !is_lump && is_frame_file(entry);
        has_clear_lump |= is_clearly_doom_lump(survey->folder, entry);
    }
    return has_clear_lump && frames == 0 && (lumps > 1 || find_sprites_folder(survey->folder));
}

static Hash prefix_key(const char *entry) {
    return hash_bytes_nocase((Hash){0}, entry, MIN(strlen(entry), DOOM_PREFIX_LETTERS));
}

bool survey_claim_lumps(FolderSurvey *survey, Report *report) {
    char *const *entries = survey->entries.items;
    for (size_t start = 0, end = 0; start < survey->entries.count; start = end) {
        while (end < survey->entries.count &&
               hash_equal(prefix_key(entries[start]), prefix_key(entries[end])))
            end++;
        if (!are_lumps_of_a_sprite(survey, start, end))
            continue;
        const char *owner = NULL;
        for (size_t i = start; i < end; i++) {
            const LumpName lump = sprite_lump_name(entries[i]);
            if (!*lump.text)
                continue;
            owner = owner
                        ? owner
                        : survey_keep_name(survey, doom_sprite_name(survey->folder, lump), report);
            if (!owner)
                return false;
            survey_claim(survey, entries[i], owner);
        }
    }
    return true;
}

// Returns the entry of the sprite that has this stem, or INDEX_NONE. `stems` has a key for each.
static size_t find_sprite_of_map(const FolderSurvey *survey, const Index *stems,
                                 const char *entry) {
    size_t length;
    const size_t sprite = find_map_suffix(entry, &length)
                              ? index_find(stems, hash_bytes_nocase((Hash){0}, entry, length))
                              : INDEX_NONE;
    return sprite < survey->entries.count ? sprite : INDEX_NONE;
}

// Whether the entry is a part of some other sprite, such as one of its frames.
static bool is_claimed_by_another(const FolderSurvey *survey, size_t position) {
    const char *owner = survey->owners[position];
    return owner && !text_equal_nocase(text_base_name(owner), survey->entries.items[position]);
}

bool survey_claim_maps(FolderSurvey *survey, Report *report) {
    Index stems = {0};
    bool has_memory = true;
    for (size_t i = 0; has_memory && i < survey->entries.count; i++) {
        const char *entry = survey->entries.items[i];
        const bool is_art =
            wisp_classify_name(entry) == WISP_NAME_SPRITE && !text_ends_with_nocase(entry, ".json");
        has_memory =
            index_push(&stems, is_art ? hash_bytes_nocase((Hash){0}, entry, name_stem_length(entry))
                                      : number_key(i));
    }
    for (size_t i = 0; has_memory && i < survey->entries.count; i++) {
        const size_t sprite = find_sprite_of_map(survey, &stems, survey->entries.items[i]);
        if (sprite == INDEX_NONE || is_claimed_by_another(survey, i))
            continue;
        survey->owners[i] = own_sprite(survey, sprite, report);
        has_memory = survey->owners[i] != NULL;
    }
    index_free(&stems);
    return has_memory || report_no_memory(report);
}
