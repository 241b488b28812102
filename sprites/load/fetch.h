// Reads files through the host, and records which names were asked for.
#ifndef SPRITES_LOAD_FETCH_H
#define SPRITES_LOAD_FETCH_H

#include "sprites/formats/members.h"
#include "sprites/load/file_names.h"

typedef struct Fetcher {
    const wisp_host *host;
    FileNames *asked; // gets each name that is asked for; may be null
} Fetcher;

// Reads a file and leaves its bytes with the host. If this succeeds, call fetch_release.
bool fetch(const Fetcher *fetcher, const char *name, size_t max_size, wisp_file *file,
           Report *report);
// The same for a file that another file, `referrer`, names. It is looked for beside the referrer,
// and then by its name alone. A name that could lead out of the host's search path is refused.
bool fetch_referenced(const Fetcher *fetcher, const char *referrer, const char *name,
                      wisp_file *file, Report *report);
void fetch_release(const Fetcher *fetcher, const wisp_file *file);

// Copies a file that has been fetched into the members, and releases it even if that fails.
bool fetch_keep(const Fetcher *fetcher, const wisp_file *file, const char *member, Members *members,
                Report *report);

static inline Reader file_reader(const wisp_file *file) {
    return reader_over(file->data, file->size);
}

#endif
