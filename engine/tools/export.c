#include "encoders/encoders.h"
#include "engine/files/disk.h"
#include "engine/tools/tools.h"

#include <errno.h>

static bool export_image(const ToolJob *job, uint32_t index) {
    const wisp_image_info *image = wisp_get_image(job->library, job->sprite, index);
    Writer png = {0};
    encode_png(&png, &(Animation){.width = image->width,
                                  .height = image->height,
                                  .count = 1,
                                  .pixels = (const Rgba *)image->pixels});
    char *path = string_format("%s%s%04u.png", job->output,
                               !*job->output || text_ends_with(job->output, "/") ? "" : "/", index);
    const bool written = disk_replace(path, &png, false) ||
                         log_error(job->log, "%s: cannot write: %s", path, strerror(errno));
    free(path);
    writer_free(&png);
    return written;
}

bool tool_export(const ToolJob *job) {
    const uint32_t count = job->info->image_count;
    for (uint32_t i = 0; i < count; i++)
        if (!export_image(job, i))
            return false;
    log_print(job->log, "%s: wrote %u image%s to %s", job->info->name, count, count == 1 ? "" : "s",
              job->output);
    return true;
}
