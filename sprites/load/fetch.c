#include "sprites/load/fetch.h"

#include "sprites/data/sprite.h"

#include <stdlib.h>
#include <string.h>

Hash file_name_hash(const char *name) {
    Hash hash = hash_number((Hash){0}, *name == '/' || *name == '\\');
    while (*name) {
        const size_t length = strcspn(name, "/\\");
        if (length > 1 || (length == 1 && *name != '.'))
            hash = hash_bytes_nocase(hash, name, length);
        name += length + (name[length] != '\0');
    }
    return hash;
}

bool file_names_hold(const FileNames *names, Hash name) {
    for (size_t i = 0; i < names->count; i++)
        if (hash_equal(names->items[i].hash, name))
            return true;
    return false;
}

static bool file_names_add(FileNames *names, const char *name) {
    const Hash hash = file_name_hash(name);
    if (file_names_hold(names, hash))
        return true;
    char *copy = text_copy(name);
    if (copy && ARRAY_PUSH(*names, (FileName){copy, hash}))
        return true;
    free(copy);
    return false;
}

void file_names_free(FileNames *names) {
    for (size_t i = 0; i < names->count; i++)
        free(names->items[i].text);
    free(names->items);
    *names = (FileNames){0};
}

void fetch_return(const Fetcher *fetcher, const wisp_file *file) {
    if (fetcher->host->release_file)
        fetcher->host->release_file(fetcher->host->user, file);
}

bool fetch_borrow(const Fetcher *fetcher, size_t max_size, wisp_file *file, Report *report) {
    if (fetcher->asked && !file_names_add(fetcher->asked, report->file))
        return report_no_memory(report);
    *file = (wisp_file){0};
    wisp_status status =
        fetcher->host->read_file(fetcher->host->user, report->file, max_size, file);
    if (status == WISP_OK && file->size > max_size) {
        fetch_return(fetcher, file);
        status = WISP_ERROR_LIMIT;
    }
    if (status == WISP_ERROR_MEMORY)
        return report_no_memory(report);
    if (status == WISP_ERROR_NOT_FOUND)
        return report_fail(report, status, "file not found");
    if (status == WISP_ERROR_LIMIT)
        return report_fail(report, status, "the file is over the limit of %zu MiB", max_size >> 20);
    return status == WISP_OK || report_fail(report, WISP_ERROR_READ, "cannot read the file: %s",
                                            file->cause ? file->cause : "read error");
}

bool fetch(const Fetcher *fetcher, size_t max_size, Writer *bytes, Report *report) {
    wisp_file file = {0};
    if (!fetch_borrow(fetcher, max_size, &file, report))
        return false;
    write_bytes(bytes, file.data, file.size);
    fetch_return(fetcher, &file);
    return !bytes->failed || report_no_memory(report);
}

// Takes the name, which is null if memory ran out.
static bool fetch_formatted(const Fetcher *fetcher, char *name, Writer *bytes, Report *report) {
    Report attempt = {.file = name};
    const bool read =
        name ? fetch(fetcher, MAX_FILE_BYTES, bytes, &attempt) : report_no_memory(&attempt);
    free(name);
    report->status = WISP_OK;
    return read || report_fail(report, attempt.status, "%s", attempt.cause);
}

static bool leaves_its_folder(const char *name) {
    bool leaves = *name == '/' || *name == '\\' || strchr(name, ':');
    for (const char *part = name; *part; part += strcspn(part, "/\\"), part += *part != '\0')
        leaves |= strcspn(part, "/\\") == 2 && strncmp(part, "..", 2) == 0;
    return leaves;
}

bool fetch_named(const Fetcher *fetcher, const char *by, const char *name, Writer *bytes,
                 Report *report) {
    if (leaves_its_folder(name))
        return report_fail(report, WISP_ERROR_NOT_FOUND,
                           "a name may not be absolute or hold \"..\"");
    const int folder = (int)(text_base_name(by) - by);
    return fetch_formatted(fetcher, text_format("%.*s%s", folder, by, name), bytes, report) ||
           (report->status == WISP_ERROR_NOT_FOUND &&
            fetch_formatted(fetcher, text_copy(name), bytes, report));
}
