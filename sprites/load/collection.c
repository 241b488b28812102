#include "sprites/load/collection.h"

#include "sprites/formats/doom_names.h"
#include "sprites/load/mod_files.h"

// A WAD is much larger than any one sprite in it, so its bytes stay with the host.
typedef struct OpenCollection {
    bool is_file;
    wisp_file file;
    const Format *format;
    Container container;
} OpenCollection;

// Releases the file if it fails.
static bool open_file(OpenCollection *collection, const Fetcher *fetcher, Report *report) {
    const Reader bytes = file_reader(&collection->file);
    const Format *format = collection->format = format_recognize(&bytes, "", report);
    if (format && !format->open_container)
        report_fail(report, WISP_ERROR_FORMAT, "not a Doom WAD");
    else if (format && format->open_container(bytes, &collection->container, report))
        return true;
    fetch_release(fetcher, &collection->file);
    return false;
}

// A name that is not that of a file is tried as a folder. `prefix` is empty for all sprites.
static bool open_collection(OpenCollection *collection, const Fetcher *fetcher, const char *name,
                            const char *prefix, Report *report) {
    *collection = (OpenCollection){.format = format_named(DOOM_FORMAT)};
    if (is_archive_name(name) || is_folder_entry(name))
        return mod_open(fetcher, name, prefix, &collection->container, report);
    Report as_file = {0};
    collection->is_file = fetch(fetcher, name, MAX_FILE_BYTES, &collection->file, &as_file);
    if (collection->is_file)
        return open_file(collection, fetcher, report);
    if (!may_be_folder(name, as_file.status))
        return report_fail(report, as_file.status, "%s", as_file.cause);
    return mod_open(fetcher, name, prefix, &collection->container, report) ||
           fail_as_file_or_folder(fetcher, &as_file, report);
}

static void close_collection(OpenCollection *collection, const Fetcher *fetcher) {
    collection->container.close(&collection->container);
    if (collection->is_file)
        fetch_release(fetcher, &collection->file);
}

const Format *collection_gather(const Fetcher *fetcher, const char *name, const char *inner_name,
                                Members *members, Report *report) {
    OpenCollection collection;
    if (!open_collection(&collection, fetcher, name, inner_name, report))
        return NULL;
    const bool is_gathered = doom_gather(&collection.container, inner_name, members, report);
    close_collection(&collection, fetcher);
    return is_gathered ? collection.format : NULL;
}

bool collection_list(const Fetcher *fetcher, const char *name,
                     void (*found)(void *user, const char *inner_name), void *user,
                     Report *report) {
    OpenCollection collection;
    if (!open_collection(&collection, fetcher, name, "", report))
        return false;
    const bool is_listed = doom_list(&collection.container, found, user, report);
    close_collection(&collection, fetcher);
    return is_listed;
}
