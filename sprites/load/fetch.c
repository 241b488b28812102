#include "sprites/load/fetch.h"

#include "common/allocator.h"
#include "sprites/data/limits.h"
#include "sprites/platform/platform.h"

#include <string.h>

void fetch_release(const Fetcher *fetcher, const wisp_file *file) {
    if (fetcher->host->release_file)
        fetcher->host->release_file(fetcher->host->user, file);
}

bool fetch(const Fetcher *fetcher, const char *name, size_t max_size, wisp_file *file,
           Report *report) {
    *file = (wisp_file){0};
    if (fetcher->asked && !file_names_add(fetcher->asked, name))
        return report_no_memory(report);
    wisp_status status = fetcher->host->read_file(fetcher->host->user, name, max_size, file);
    if (status == WISP_OK && file->size > max_size) {
        fetch_release(fetcher, file);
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

bool leaves_its_folder(const char *name) {
    bool leaves = path_may_be_absolute(name);
    for (const char *part = name; *part; part += strcspn(part, "/\\"), part += *part != '\0')
        leaves |= strcspn(part, "/\\") == 2 && strncmp(part, "..", 2) == 0;
    return leaves;
}

bool fetch_referenced(const Fetcher *fetcher, const char *referrer, const char *name,
                      wisp_file *file, Report *report) {
    if (leaves_its_folder(name))
        return report_fail(report, WISP_ERROR_NOT_FOUND,
                           "a name may not be absolute or hold \"..\"");
    char *beside =
        text_format("%.*s%s", (int)(text_base_name(referrer) - referrer), referrer, name);
    if (!beside)
        return report_no_memory(report);
    Report first = {0};
    const bool is_beside = fetch(fetcher, beside, MAX_FILE_BYTES, file, &first);
    memory_free(beside);
    if (first.status == WISP_ERROR_NOT_FOUND)
        return fetch(fetcher, name, MAX_FILE_BYTES, file, report);
    return is_beside || report_fail(report, first.status, "%s", first.cause);
}

bool fetch_in_folder(const Fetcher *fetcher, const char *folder, const char *name, const char *role,
                     wisp_file *file, Report *report) {
    char *path = text_format("%s%s", folder, name);
    Report trial = {.status = WISP_ERROR_MEMORY};
    const bool is_read = path && fetch(fetcher, path, MAX_FILE_BYTES, file, &trial);
    memory_free(path);
    if (!is_read && trial.status == WISP_ERROR_MEMORY)
        return report_no_memory(report);
    return is_read ||
           report_fail(report, trial.status, "%s %.200s: %.200s", role, name, trial.cause);
}

wisp_status fetch_probe(const Fetcher *fetcher, const char *name) {
    wisp_file file;
    Report report = {0};
    if (fetch(fetcher, name, 0, &file, &report))
        fetch_release(fetcher, &file);
    return report.status == WISP_ERROR_LIMIT ? WISP_OK : report.status;
}

bool fetch_keep(const Fetcher *fetcher, const wisp_file *file, const char *member, Members *members,
                Report *report) {
    const bool is_kept = members_add(members, member, file_reader(file), report);
    fetch_release(fetcher, file);
    return is_kept;
}
