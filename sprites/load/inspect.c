#include "sprites/load/inspect.h"

#include "common/allocator.h"
#include "sprites/load/collection.h"
#include "sprites/load/frame_files.h"
#include "sprites/load/mod_files.h"
#include "sprites/load/pattern.h"

typedef struct InnerSearch {
    const char *wanted; // null for any
    bool is_found;
} InnerSearch;

static void note_inner_name(void *data, const char *inner_name) {
    InnerSearch *search = data;
    search->is_found |= !search->wanted || text_equal_nocase(inner_name, search->wanted);
}

static bool collection_has(const Fetcher *fetcher, const char *collection, const char *inner_name,
                           Report *report) {
    InnerSearch search = {.wanted = inner_name};
    collection_list(fetcher, collection, note_inner_name, &search, report);
    return search.is_found;
}

static wisp_name_kind inspect_folder(const Fetcher *fetcher, const char *name, Report *report) {
    char *folder = as_folder(name);
    Listing files = {0};
    wisp_name_kind kind = WISP_NAME_OTHER;
    if (folder ? list_pictures(fetcher, folder, &files, report) : report_no_memory(report)) {
        for (size_t i = 0; i < files.count && kind == WISP_NAME_OTHER; i++)
            kind = is_frame_file(files.items[i]) ? WISP_NAME_SPRITE : kind;
        if (are_doom_lumps(folder, &files))
            kind = WISP_NAME_COLLECTION;
    }
    listing_free(&files);
    memory_free(folder);
    return kind;
}

static bool pattern_has_files(const Fetcher *fetcher, const char *pattern, Report *report) {
    Listing files = {0};
    const bool has_files = pattern_find_files(fetcher, pattern, &files, report) && files.count > 0;
    listing_free(&files);
    return has_files;
}

wisp_name_kind inspect_name(const Fetcher *fetcher, const char *name, Report *report) {
    const wisp_status status = fetch_probe(fetcher, name);
    wisp_name_kind kind = wisp_classify_name(name);
    if (status == WISP_OK)
        return kind == WISP_NAME_OTHER ? WISP_NAME_SPRITE : kind;
    const char *inner_name = wisp_inner_name(name);
    if (inner_name) {
        char *collection = text_format("%.*s", (int)(inner_name - 1 - name), name);
        const bool is_found = collection ? collection_has(fetcher, collection, inner_name, report)
                                         : report_no_memory(report);
        memory_free(collection);
        return is_found ? WISP_NAME_SPRITE : WISP_NAME_OTHER;
    }
    if (kind == WISP_NAME_COLLECTION)
        return collection_has(fetcher, name, NULL, report) ? kind : WISP_NAME_OTHER;
    kind = may_be_folder(name, status) ? inspect_folder(fetcher, name, report) : WISP_NAME_OTHER;
    const bool is_frames = kind == WISP_NAME_OTHER && report->status != WISP_ERROR_MEMORY &&
                           is_pattern(name) && pattern_has_files(fetcher, name, report);
    return is_frames ? WISP_NAME_SPRITE : kind;
}
