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
// Whether a name that a file gives could lead out of the host's search path.
bool leaves_its_folder(const char *name);
// As fetch, for a file that another file, `referrer`, names. It is looked for beside the referrer,
// and then by its name alone. A name that could lead out of the host's search path is refused.
bool fetch_referenced(const Fetcher *fetcher, const char *referrer, const char *name,
                      wisp_file *file, Report *report);
// The same for a file that a listing of the folder has given. The cause of a failure starts with
// `role`, such as "frame", and the file's name.
bool fetch_in_folder(const Fetcher *fetcher, const char *folder, const char *name, const char *role,
                     wisp_file *file, Report *report);
// Returns WISP_OK if the file exists, and does not read it.
wisp_status fetch_probe(const Fetcher *fetcher, const char *name);
void fetch_release(const Fetcher *fetcher, const wisp_file *file);

// Copies a file that has been fetched into the members, and releases it even if that fails.
bool fetch_keep(const Fetcher *fetcher, const wisp_file *file, const char *member, Members *members,
                Report *report);

static inline Reader file_reader(const wisp_file *file) {
    return reader_over(file->data, file->size);
}

#endif
