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

bool tool_save(const ToolJob *job, const char *path, const Writer *bytes) {
    return disk_replace(path, bytes, false) || log_write_failure(job, path);
}
