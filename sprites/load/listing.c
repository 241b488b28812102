#include "sprites/load/listing.h"

#include "common/allocator.h"

#include <stdlib.h>
#include <wisp/sprite.h>

#define NOT_FOUND_CAUSE "file not found"

// These also end the walk of a tree in which a link leads back to one of its own folders.
enum { MAX_ENTRIES = 1 << 20, MAX_SUBFOLDERS = 16384, MAX_DEPTH = 16 };

typedef struct ListingInProgress {
    EntryFilter filter;
    Listing *listing;
    Report report;
} ListingInProgress;

bool listing_add(Listing *listing, char *name, Report *report) {
    const bool has_room = listing->count < MAX_ENTRIES;
    if (has_room && name && ARRAY_PUSH(*listing, name))
        return true;
    memory_free(name);
    return has_room ? report_no_memory(report)
                    : report_fail(report, WISP_ERROR_LIMIT,
                                  "the folder is over the limit of %d files", MAX_ENTRIES);
}

void listing_free(Listing *listing) {
    for (size_t i = 0; i < listing->count; i++)
        memory_free(listing->items[i]);
    memory_free(listing->items);
    *listing = (Listing){0};
}

// An archive can name its entries anything, so one that is a path is left out too. macOS keeps a
// "._" file for each real one, in a zip file under __MACOSX.
static bool is_plain_entry(const char *entry) {
    const size_t length = strcspn(entry, "/\\");
    return length > 0 && *entry != '.' && (!entry[length] || strcmp(entry + length, "/") == 0) &&
           strcmp(entry, "__MACOSX/") != 0;
}

static bool add_entry(void *data, const char *entry) {
    ListingInProgress *progress = data;
    if (progress->report.status == WISP_OK && entry && is_plain_entry(entry) &&
        progress->filter.accepts(entry, progress->filter.argument))
        listing_add(progress->listing, text_copy(entry), &progress->report);
    return progress->report.status == WISP_OK;
}

static int compare_entries(const void *a, const void *b) {
    const char *first = *(char *const *)a, *second = *(char *const *)b;
    const int order = text_compare_nocase(first, second);
    return order ? order : strcmp(first, second);
}

static void sort_and_drop_repeats(Listing *listing) {
    if (listing->count == 0)
        return;
    qsort(listing->items, listing->count, sizeof *listing->items, compare_entries);
    size_t kept = 1;
    for (size_t i = 1; i < listing->count; i++) {
        if (text_equal_nocase(listing->items[i], listing->items[kept - 1]))
            memory_free(listing->items[i]);
        else
            listing->items[kept++] = listing->items[i];
    }
    listing->count = kept;
}

bool fetch_listing(const Fetcher *fetcher, const char *folder, EntryFilter filter, Listing *listing,
                   Report *report) {
    const wisp_host *host = fetcher->host;
    if (!fetch_can_list(fetcher))
        return report_fail(report, WISP_ERROR_NOT_FOUND,
                           "this program cannot list folders or archives (its wisp_host has no "
                           "list_folder)");
    if (fetcher->asked && !file_names_add_folder(fetcher->asked, folder, filter))
        return report_no_memory(report);
    ListingInProgress progress = {.filter = filter, .listing = listing};
    const wisp_status status = host->list_folder(host->user, folder, add_entry, &progress);
    if (status == WISP_OK && progress.report.status == WISP_OK) {
        sort_and_drop_repeats(listing);
        return true;
    }
    listing_free(listing);
    if (progress.report.status != WISP_OK)
        return report_fail(report, progress.report.status, "%s", progress.report.cause);
    if (status == WISP_ERROR_MEMORY)
        return report_no_memory(report);
    if (status == WISP_ERROR_NOT_FOUND)
        return report_fail(report, status, NOT_FOUND_CAUSE);
    return report_fail(report, WISP_ERROR_READ, "cannot list what is in %.200s",
                       *folder ? folder : "./");
}

static size_t count_slashes(const char *path) {
    size_t count = 0;
    for (; *path; path++)
        count += *path == '/';
    return count;
}

// Adds the files of one subfolder to the listing, and its own subfolders to those that are pending.
static bool visit_subfolder(const Fetcher *fetcher, const char *folder, const char *subfolder,
                            EntryFilter filter, Listing *pending, Listing *listing,
                            Report *report) {
    if (pending->count > MAX_SUBFOLDERS || count_slashes(subfolder) > MAX_DEPTH)
        return report_fail(report, WISP_ERROR_LIMIT,
                           "the folder is over the limit of %d subfolders, %d deep", MAX_SUBFOLDERS,
                           MAX_DEPTH);
    char *path = text_format("%s%s", folder, subfolder);
    Listing entries = {0};
    bool is_listed =
        path ? fetch_listing(fetcher, path, filter, &entries, report) : report_no_memory(report);
    if (!is_listed && *subfolder && report->status == WISP_ERROR_NOT_FOUND)
        report_fail(report, WISP_ERROR_NOT_FOUND, "its subfolder %.200s is not found", subfolder);
    for (size_t i = 0; is_listed && i < entries.count; i++)
        is_listed = listing_add(is_folder_entry(entries.items[i]) ? pending : listing,
                                text_format("%s%s", subfolder, entries.items[i]), report);
    listing_free(&entries);
    memory_free(path);
    return is_listed;
}

bool fetch_tree(const Fetcher *fetcher, const char *folder, EntryFilter filter, Listing *listing,
                Report *report) {
    Listing pending = {0};
    bool is_listed = listing_add(&pending, text_copy(""), report);
    for (size_t i = 0; is_listed && i < pending.count; i++)
        is_listed =
            visit_subfolder(fetcher, folder, pending.items[i], filter, &pending, listing, report);
    listing_free(&pending);
    if (is_listed)
        sort_and_drop_repeats(listing);
    else
        listing_free(listing);
    return is_listed;
}

// Most hosts can open a folder as a file, and fail only when they read from it.
bool may_be_folder(const char *name, wisp_status status) {
    return (status == WISP_ERROR_NOT_FOUND || status == WISP_ERROR_READ) && *name &&
           (!strchr(text_base_name(name), '.') || wisp_classify_name(name) == WISP_NAME_OTHER);
}

bool fail_as_file_or_folder(const Fetcher *fetcher, const Report *as_file, Report *report) {
    const Report as_folder = *report;
    if (!fetch_can_list(fetcher) && as_folder.status == WISP_ERROR_NOT_FOUND)
        return report_fail(report, as_file->status, "%.200s; if it is a folder, %.200s",
                           as_file->cause, as_folder.cause);
    return strcmp(as_folder.cause, NOT_FOUND_CAUSE) == 0 &&
           report_fail(report, as_file->status, "%s", as_file->cause);
}

char *folder_of(const char *file) {
    return text_format("%.*s", (int)(text_base_name(file) - file), file);
}

char *as_folder(const char *name) {
    return text_format("%s%s", name, *name && !is_folder_entry(name) ? "/" : "");
}
