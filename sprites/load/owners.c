#include "sprites/load/owners.h"

#include "common/allocator.h"
#include "sprites/load/frame_runs.h"
#include "sprites/load/inspect.h"
#include "sprites/load/pattern.h"

// The folder is the first `length` characters of the path, which include its final slash.
static bool is_inside_root(const OwnerSearch *search, const char *path, size_t length) {
    const size_t root_length = strlen(search->root);
    const bool has_slash = root_length == 0 || is_folder_entry(search->root);
    return length > root_length + 1 && text_starts_with_nocase(path, search->root) &&
           (has_slash || path[root_length] == '/');
}

// A folder that has a settings file has been declared a sprite, whatever else it holds.
static bool has_settings(OwnerSearch *search, const char *path, size_t length) {
    char *name = text_format("%.*s.json", (int)length - 1, path);
    const wisp_status status = name ? fetch_probe(&search->fetcher, name) : WISP_ERROR_MEMORY;
    memory_free(name);
    if (status == WISP_ERROR_MEMORY)
        report_no_memory(&search->report);
    return status == WISP_OK;
}

static bool holds_only_frames(OwnerSearch *search, const char *path, size_t length) {
    const Hash key = hash_bytes((Hash){0}, path, length);
    const size_t known = index_find(&search->verdict_index, key);
    if (known != INDEX_NONE)
        return search->verdicts.items[known];
    char *folder = text_format("%.*s", (int)length, path);
    const bool verdict = folder && folder_is_animation(&search->fetcher, folder, &search->report);
    if (folder && ARRAY_RESERVE(search->verdicts, search->verdicts.count + 1) &&
        index_push(&search->verdict_index, key))
        search->verdicts.items[search->verdicts.count++] = verdict;
    else
        report_no_memory(&search->report);
    memory_free(folder);
    return verdict;
}

static size_t parent_length(const char *path, size_t length) {
    while (--length > 0 && path[length - 1] != '/')
        continue;
    return length;
}

// Returns the length of the folder, this one or one above it, that is the sprite of this folder's
// frames. That is the nearest with a settings file, or else the outermost that holds only frames.
// Returns 0 if there is none.
static size_t find_sprite_folder(OwnerSearch *search, const char *folder) {
    size_t found = 0;
    for (size_t length = strlen(folder); is_inside_root(search, folder, length);
         length = parent_length(folder, length)) {
        if (has_settings(search, folder, length))
            return length;
        if (holds_only_frames(search, folder, length))
            found = length;
    }
    return found;
}

static bool claim_runs(OwnerSearch *search, FolderSurvey *survey, const FrameNames *frames) {
    for (size_t start = 0, count; start < frames->count; start += count) {
        count = frame_names_count_stem(frames, start);
        const FrameRun run = {survey->folder, &frames->items[start], count};
        if (!run_is_animation(&search->fetcher, run, &search->report))
            continue;
        const char *pattern =
            survey_keep_name(survey, run_pattern(run, &survey->entries), &search->report);
        if (!pattern)
            return false;
        for (size_t i = 0; i < count; i++)
            if (pattern_match(text_base_name(pattern), run.frames[i].text, &(uint64_t){0}))
                survey_claim(survey, run.frames[i].text, pattern);
    }
    return true;
}

static bool claim_frames(OwnerSearch *search, FolderSurvey *survey) {
    FrameNames frames = {0};
    bool has_memory = find_frame_runs(&survey->entries, &frames, &search->report);
    size_t unclaimed = 0;
    for (size_t i = 0; i < frames.count; i++)
        if (!survey_owner(survey, frames.items[i].text))
            frames.items[unclaimed++] = frames.items[i];
    frames.count = unclaimed;
    const size_t length = frames.count > 0 ? find_sprite_folder(search, survey->folder) : 0;
    if (has_memory && length > 0) {
        const char *owner = survey_keep_name(
            survey, text_format("%.*s", (int)length - 1, survey->folder), &search->report);
        for (size_t i = 0; i < frames.count; i++)
            survey_claim(survey, frames.items[i].text, owner);
    } else if (has_memory) {
        has_memory = claim_runs(search, survey, &frames);
    }
    memory_free(frames.items);
    return has_memory && search->report.status == WISP_OK;
}

// Returns null if memory runs out. The pointer lasts until the next call.
static FolderSurvey *survey_of(OwnerSearch *search, const char *file) {
    const Hash key = hash_bytes((Hash){0}, file, (size_t)(text_base_name(file) - file));
    const size_t known = index_find(&search->survey_index, key);
    if (known != INDEX_NONE)
        return &search->surveys.items[known];
    char *folder = folder_of(file);
    if (!folder || !ARRAY_RESERVE(search->surveys, search->surveys.count + 1) ||
        !index_push(&search->survey_index, key)) {
        memory_free(folder);
        report_no_memory(&search->report);
        return NULL;
    }
    FolderSurvey *survey = &search->surveys.items[search->surveys.count++];
    const bool has_memory = survey_open(survey, &search->fetcher, folder, &search->report) &&
                            survey_claim_named_files(survey, &search->fetcher, &search->report) &&
                            survey_claim_lumps(survey, &search->report) &&
                            claim_frames(search, survey) &&
                            survey_claim_maps(survey, &search->report);
    return has_memory ? survey : NULL;
}

// Returns the folder or the pattern that NAME.json is the settings file of, or null.
static const char *owner_of_settings(OwnerSearch *search, FolderSurvey *survey, const char *file) {
    const char *name = survey_keep_name(
        survey, text_format("%.*s", (int)(strlen(file) - strlen(".json")), file), &search->report);
    char *folder = name ? as_folder(text_base_name(name)) : NULL;
    if (!folder) {
        report_no_memory(&search->report);
        return NULL;
    }
    const bool is_folder = index_find(&survey->index, name_key(folder)) != INDEX_NONE;
    const bool is_file = index_find(&survey->index, name_key(text_base_name(name))) != INDEX_NONE;
    memory_free(folder);
    Report trial = {0};
    const bool is_sprite = !is_file && (is_folder || is_pattern(name)) &&
                           inspect_name(&search->fetcher, name, &trial) == WISP_NAME_SPRITE;
    if (trial.status == WISP_ERROR_MEMORY)
        report_no_memory(&search->report);
    return is_sprite ? name : NULL;
}

const char *owner_search_find(OwnerSearch *search, const char *file) {
    FolderSurvey *survey = survey_of(search, file);
    if (!survey)
        return NULL;
    const char *owner = survey_owner(survey, text_base_name(file));
    if (!owner && text_ends_with_nocase(file, ".json"))
        return owner_of_settings(search, survey, file);
    return owner && !text_equal_nocase(owner, file) ? owner : NULL;
}

void owner_search_free(OwnerSearch *search) {
    for (size_t i = 0; i < search->surveys.count; i++)
        survey_free(&search->surveys.items[i]);
    memory_free(search->surveys.items);
    index_free(&search->survey_index);
    memory_free(search->verdicts.items);
    index_free(&search->verdict_index);
}
