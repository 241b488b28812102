#include "engine/platform/listings.h"

#include "engine/base/index_list.h"
#include "engine/platform/disk.h"

#include <dirent.h>
#include <pthread.h>
#include <time.h>

// The longest tick of a file system's clock, with some to spare: of one that keeps fractions of a
// second, and of one like FAT's.
static const double FINE_TICK_SECONDS = 0.025, COARSE_TICK_SECONDS = 3;

typedef struct Listing {
    Hash stamp; // zero if it cannot be relied on again
    Strings names;
    Index index;
} Listing;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static ARRAY(Listing) listings;
static Index by_folder;

// Within one tick of its last change, a folder could change again and keep its stamp.
static bool has_settled(const struct stat *status) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    const struct timespec changed = status->st_ctim;
    return difftime(now.tv_sec, changed.tv_sec) + (double)(now.tv_nsec - changed.tv_nsec) / 1e9 >
           (changed.tv_nsec ? FINE_TICK_SECONDS : COARSE_TICK_SECONDS);
}

static void read_listing(Listing *listing, const char *folder, const struct stat *status) {
    strings_free(&listing->names);
    index_free(&listing->index);
    DIR *stream = opendir(folder);
    listing->stamp = stream && has_settled(status) ? disk_stamp(status) : (Hash){0};
    for (const struct dirent *entry; stream && (entry = readdir(stream));) {
        MUST_PUSH(listing->names, string_copy(entry->d_name));
        MUST(index_push(&listing->index, name_key(entry->d_name)));
    }
    if (stream)
        closedir(stream);
}

static const Listing *listing_of(const char *folder, const struct stat *status) {
    const Hash key = hash_number(number_key(status->st_dev), status->st_ino);
    size_t place = index_find(&by_folder, key);
    if (place == INDEX_NONE) {
        place = listings.count;
        MUST_PUSH(listings, (Listing){0});
        MUST(index_push(&by_folder, key));
    }
    Listing *listing = &listings.items[place];
    if (!hash_equal(listing->stamp, disk_stamp(status)))
        read_listing(listing, folder, status);
    return listing;
}

Strings folder_spellings(const char *folder, const char *name) {
    Strings spellings = {0};
    struct stat status;
    if (stat(folder, &status) != 0 || !S_ISDIR(status.st_mode))
        return spellings;
    pthread_mutex_lock(&lock);
    const Listing *listing = listing_of(folder, &status);
    const IndexList places = index_find_all(&listing->index, name_key(name));
    for (size_t i = 0; i < places.count; i++) {
        const char *listed = listing->names.items[places.items[i]];
        if (text_equal_nocase(listed, name)) // a forged key must not lead to ".."
            MUST_PUSH(spellings, string_copy(listed));
    }
    pthread_mutex_unlock(&lock);
    free(places.items);
    return spellings;
}
