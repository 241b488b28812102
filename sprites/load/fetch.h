// Reading files through the host, and remembering which were asked for.
#ifndef SPRITES_LOAD_FETCH_H
#define SPRITES_LOAD_FETCH_H

#include "common/hash.h"
#include "common/writer.h"
#include "sprites/data/report.h"

typedef struct FileName {
    char *text; // owned
    Hash hash;
} FileName;

typedef ARRAY(FileName) FileNames;

// The same for any letter case, either slash, and with or without "./".
Hash file_name_hash(const char *name);
bool file_names_hold(const FileNames *names, Hash name);
void file_names_free(FileNames *names);

typedef struct Fetcher {
    const wisp_host *host;
    FileNames *asked; // gets each name, found or not; may be null
} Fetcher;

// The host's own bytes of the file that the report names. Return them if this succeeds.
bool fetch_borrow(const Fetcher *fetcher, size_t max_size, wisp_file *file, Report *report);
void fetch_return(const Fetcher *fetcher, const wisp_file *file);

// Appends that file to `bytes`.
bool fetch(const Fetcher *fetcher, size_t max_size, Writer *bytes, Report *report);
// The same for a file that another names: it is looked for beside that one, and then by itself.
// A name that could leave the host's search path is refused.
bool fetch_named(const Fetcher *fetcher, const char *by, const char *name, Writer *bytes,
                 Report *report);

#endif
