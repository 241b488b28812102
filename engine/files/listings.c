#include "engine/files/listings.h"

#include "engine/files/disk.h"

#include <pthread.h>
#include <sys/stat.h>
#include <time.h>

enum {
    MOST_LISTINGS = 64,
    // A folder could change again within one tick of its clock, which on FAT is two seconds.
    SETTLED_SECONDS = 3,
};

typedef struct Listing {
    Hash stamp;
    Strings names;
} Listing;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Listing listings[MOST_LISTINGS]; // a ring
static size_t listed;

static const Listing *listing_of(const char *folder, Hash stamp) {
    for (size_t i = 0; i < MIN(listed, MOST_LISTINGS); i++)
        if (hash_equal(listings[i].stamp, stamp))
            return &listings[i];
    Listing *oldest = &listings[listed++ % MOST_LISTINGS];
    strings_free(&oldest->names);
    *oldest = (Listing){stamp, disk_list(folder)};
    return oldest;
}

bool folder_may_hold(const char *folder, const char *name) {
    struct stat status;
    if (*name == '.' || stat(folder, &status) != 0 ||
        difftime(time(NULL), status.st_ctime) < SETTLED_SECONDS)
        return true;
    pthread_mutex_lock(&lock);
    const bool holds = sorted_name(&listing_of(folder, disk_stamp(&status))->names, name) != NULL;
    pthread_mutex_unlock(&lock);
    return holds;
}
