#include "sprites/load/collection.h"

#include "sprites/formats/doom_names.h"

// A collection is much larger than any one sprite in it, so its bytes stay with the host.
typedef struct OpenCollection {
    wisp_file file;
    const Format *format;
    Container container;
} OpenCollection;

static bool open_collection(OpenCollection *collection, const Fetcher *fetcher, const char *name,
                            Report *report) {
    if (!fetch(fetcher, name, MAX_FILE_BYTES, &collection->file, report))
        return false;
    const Reader bytes = file_reader(&collection->file);
    const Format *format = collection->format = format_recognize(&bytes, "", report);
    if (format && !format->open_container)
        report_fail(report, WISP_ERROR_FORMAT, "not a Doom WAD");
    else if (format && format->open_container(bytes, &collection->container, report))
        return true;
    fetch_release(fetcher, &collection->file);
    return false;
}

static void close_collection(OpenCollection *collection, const Fetcher *fetcher) {
    collection->container.close(&collection->container);
    fetch_release(fetcher, &collection->file);
}

const Format *collection_gather(const Fetcher *fetcher, const char *name, const char *inner_name,
                                Members *members, Report *report) {
    OpenCollection collection;
    if (!open_collection(&collection, fetcher, name, report))
        return NULL;
    const bool is_gathered = doom_gather(&collection.container, inner_name, members, report);
    close_collection(&collection, fetcher);
    return is_gathered ? collection.format : NULL;
}

bool collection_list(const Fetcher *fetcher, const char *name,
                     void (*found)(void *user, const char *inner_name), void *user,
                     Report *report) {
    OpenCollection collection;
    if (!open_collection(&collection, fetcher, name, report))
        return false;
    const bool is_listed = doom_list(&collection.container, found, user, report);
    close_collection(&collection, fetcher);
    return is_listed;
}
