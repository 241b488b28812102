// Lists folders through the host.
#ifndef SPRITES_LOAD_LISTING_H
#define SPRITES_LOAD_LISTING_H

#include "sprites/load/fetch.h"

// Owned names. A zeroed one is empty.
typedef ARRAY(char *) Listing;

// Takes ownership of the name, which may be the null of a failed allocation.
bool listing_add(Listing *listing, char *name, Report *report);
// Leaves it empty.
void listing_free(Listing *listing);

static inline bool fetch_can_list(const Fetcher *fetcher) {
    return fetcher->host->list_folder != NULL;
}

// Fills an empty listing with the entries that the filter accepts, and records that the load
// depends on them. `folder` is empty or ends in a slash, and so do the entries of subfolders. They
// come sorted and without repeats, whatever their letter case. Hidden entries are left out. On
// failure the listing stays empty.
bool fetch_listing(const Fetcher *fetcher, const char *folder, EntryFilter filter, Listing *listing,
                   Report *report);

// The same for a folder and its subfolders. The listing gets only files, named by their paths
// within the folder. The filter sees each entry without its path, and picks the subfolders to
// enter.
bool fetch_tree(const Fetcher *fetcher, const char *folder, EntryFilter filter, Listing *listing,
                Report *report);

// Whether a name that gave this status when it was read as a file is worth trying as a folder.
bool may_be_folder(const char *name, wisp_status status);
// Call this when a name has failed as a file, and then with `report` as a folder. It leaves the
// more telling of the two failures in the report, and returns false.
bool fail_as_file_or_folder(const Fetcher *fetcher, const Report *as_file, Report *report);

// Both return a name for fetch_listing, which the caller frees, or null if memory runs out.
char *folder_of(const char *file);
char *as_folder(const char *name);

static inline bool is_folder_entry(const char *entry) {
    return text_ends_with_nocase(entry, "/");
}

#endif
