#include "engine/tools/tool_job.h"

#include "engine/platform/disk.h"

char *tool_path_in(const char *folder, const char *name) {
    return string_format("%s%s%s", folder,
                         !*folder || text_ends_with_nocase(folder, "/") ? "" : "/", name);
}

static bool log_write_failure(const ToolJob *job, const char *path) {
    return log_error(job->log, "%s: cannot write: %s", path, disk_error());
}

bool tool_check_writable(const ToolJob *job, const char *path) {
    return disk_check_writable(path) || log_write_failure(job, path);
}

// Adds the identity on disk of each loose file that the input was read from.
static void add_input_files(const ToolJob *job, Index *identities) {
    const char *file;
    for (uint32_t i = 0; (file = wisp_get_file(job->library, job->sprite, i)); i++) {
        char *path = search_path_on_disk(&job->services->files, file);
        const FileStatus status = disk_status(path ? path : "");
        if (status.kind == FILE_PLAIN && strcmp(file, job->input) != 0)
            MUST(index_push(identities, status.identity));
        free(path);
    }
}

bool tool_check_spares_input(const ToolJob *job, const char *const *paths, size_t count) {
    Index identities = {0};
    add_input_files(job, &identities);
    bool spares = true;
    for (size_t i = 0; spares && i < count; i++)
        if (index_find(&identities, disk_status(paths[i]).identity) != INDEX_NONE)
            spares = log_error(job->log, "%s: %s is made from this file; choose another name",
                               paths[i], job->input);
    index_free(&identities);
    return spares;
}

bool tool_save(const ToolJob *job, const char *path, const Writer *bytes) {
    return disk_replace(path, bytes, false) || log_write_failure(job, path);
}
