#include "engine/tools/tool_job.h"

#include "engine/platform/disk.h"

char *tool_path_in(const char *folder, const char *name) {
    return string_format("%s%s%s", folder,
                         !*folder || text_ends_with_nocase(folder, "/") ? "" : "/", name);
}

bool tool_save(const ToolJob *job, const char *path, const Writer *bytes) {
    return disk_replace(path, bytes, false) ||
           log_error(job->log, "%s: cannot write: %s", path, disk_error());
}
