// Listings of folders are remembered. Most sprites have no settings file, and knowing that in every
// letter case would otherwise mean reading the whole folder for each sprite.
#include "engine/files/letter_case.h"

#include "engine/base/index_list.h"
#include "engine/platform/disk.h"
#include "engine/platform/locks.h"

// The longest tick of a file system's clock in nanoseconds, with some to spare. A fine clock keeps
// fractions of a second; a coarse one, like FAT's, does not.
static const int64_t SECOND = 1000000000, FINE_TICK = 25000000, COARSE_TICK = 3000000000;

typedef struct FolderListing {
    Hash stamp; // of the folder when it was read, or zero if it must be read again
    Strings names;
    Index by_name;
} FolderListing;

static Mutex mutex; // guards the two below
static ARRAY(FolderListing) listings;
static Index by_identity;

bool listing_can_be_kept(int64_t changed, int64_t now) {
    return now - changed > (changed % SECOND ? FINE_TICK : COARSE_TICK);
}

static void read_listing(FolderListing *listing, const char *folder, const FileStatus *status) {
    strings_free(&listing->names);
    index_free(&listing->by_name);
    const bool is_reliable = listing_can_be_kept(status->changed, system_time());
    listing->stamp =
        disk_read_folder(folder, &listing->names) && is_reliable ? status->stamp : (Hash){0};
    for (size_t i = 0; i < listing->names.count; i++)
        MUST(index_push(&listing->by_name, name_key(listing->names.items[i])));
}

static const FolderListing *current_listing(const char *folder, const FileStatus *status) {
    size_t place = index_find(&by_identity, status->identity);
    if (place == INDEX_NONE) {
        place = listings.count;
        MUST_PUSH(listings, (FolderListing){0});
        MUST(index_push(&by_identity, status->identity));
    }
    FolderListing *listing = &listings.items[place];
    if (!hash_equal(listing->stamp, status->stamp))
        read_listing(listing, folder, status);
    return listing;
}

// The names in the folder that equal `name` in some letter case.
static Strings find_spellings(const char *folder, const char *name) {
    Strings spellings = {0};
    const FileStatus status = disk_status(folder);
    if (status.kind != FILE_FOLDER)
        return spellings;
    mutex_lock(&mutex);
    const FolderListing *listing = current_listing(folder, &status);
    const IndexList places = index_find_all(&listing->by_name, name_key(name));
    for (size_t i = 0; i < places.count; i++)
        MUST_PUSH(spellings, string_copy(listing->names.items[places.items[i]]));
    mutex_unlock(&mutex);
    free(places.items);
    return spellings;
}

// Two folders may differ only in case (gfx and GFX), so each spelling of the first part is tried.
static char *match_first_part(const char *folder, const char *name) {
    const size_t length = strcspn(name, "/");
    char *found = NULL;
    char *part = string_prefix(name, length);
    Strings spellings = find_spellings(folder, part);
    for (size_t i = 0; !found && i < spellings.count; i++) {
        char *path = string_format("%s/%s", folder, spellings.items[i]);
        if (name[length])
            found = match_any_case(path, name + length + 1);
        else if (disk_exists(path))
            found = string_copy(path);
        free(path);
    }
    strings_free(&spellings);
    free(part);
    return found;
}

char *spell_as_on_disk(const char *folder, const char *name) {
    if (!FILE_NAMES_IGNORE_CASE)
        return string_format("%s/%s", folder, name);
    const size_t length = strcspn(name, "/");
    char *part = string_prefix(name, length);
    Strings spellings = find_spellings(folder, part);
    char *path = string_format("%s/%s", folder, spellings.count == 1 ? spellings.items[0] : part);
    strings_free(&spellings);
    free(part);
    if (!name[length])
        return path;
    char *whole = spell_as_on_disk(path, name + length + 1);
    free(path);
    return whole;
}

char *match_any_case(const char *folder, const char *name) {
    char *exact = string_format("%s/%s", folder, name);
    const bool exists = disk_exists(exact);
    free(exact);
    return exists ? spell_as_on_disk(folder, name) : match_first_part(folder, name);
}

void match_folders_in_any_case(const char *folder, const char *name, Strings *paths) {
    if (!*name) {
        MUST_PUSH(*paths, string_copy(folder));
        return;
    }
    const size_t length = strcspn(name, "/");
    char *part = string_prefix(name, length);
    Strings spellings = find_spellings(folder, part);
    if (spellings.count == 0) // A folder that cannot be listed may still be passed through.
        MUST_PUSH(spellings, string_copy(part));
    for (size_t i = 0; i < spellings.count; i++) {
        char *path = string_format("%s/%s", folder, spellings.items[i]);
        if (disk_is_folder(path))
            match_folders_in_any_case(path, name + length + (name[length] != '\0'), paths);
        free(path);
    }
    strings_free(&spellings);
    free(part);
}
