#include "engine/tools/convert_readback.h"

#include "common/json.h"
#include "engine/platform/disk.h"

static wisp_status read_from_memory(void *user, const char *name, size_t max_size,
                                    wisp_file *file) {
    const Readback *readback = user;
    *file = (wisp_file){0};
    if (strcmp(name, readback->job->output) == 0)
        *file = (wisp_file){readback->file->data, readback->file->size, NULL};
    else if (strcmp(name, "gfx/palette.lmp") == 0)
        *file = (wisp_file){readback->palette, sizeof readback->palette, NULL};
    else if (strcmp(name, readback->sheet_name) == 0)
        *file = readback->sheet;
    else if (text_ends_with_nocase(name, ".json"))
        *file = (wisp_file){readback->settings, readback->settings ? strlen(readback->settings) : 0,
                            NULL};
    return !file->data ? WISP_ERROR_NOT_FOUND : file->size > max_size ? WISP_ERROR_LIMIT : WISP_OK;
}

static bool has_same_shape(const Readback *readback, const FrameList *frames) {
    const wisp_image_info *first = wisp_get_image(readback->library, readback->sprite, 0);
    return first &&
           wisp_get_sprite(readback->library, readback->sprite)->image_count ==
               frames->images.count &&
           first->width == frames->images.items[0].info.width &&
           first->height == frames->images.items[0].info.height;
}

bool readback_load(Readback *readback, const Writer *file, const FrameList *frames) {
    const ToolJob *job = frames->job;
    const int stem = (int)(strrchr(job->output, '.') - job->output);
    *readback = (Readback){
        .job = job, .file = file, .sheet_name = string_format("%.*s.json", stem, job->output)};
    disk_read(readback->sheet_name, MAX_JSON_BYTES, &readback->sheet);
    wisp_read_palette(job->library, readback->palette);
    const wisp_host host = {.user = readback, .read_file = read_from_memory};
    MUST(wisp_create_library(&host, &readback->library) == WISP_OK);
    const wisp_status status =
        file->failed ? WISP_ERROR_LIMIT
                     : wisp_load_sprite(readback->library, job->output, 0, &readback->sprite);
    if (has_same_shape(readback, frames))
        return true;
    if (readback->sheet.data && status != WISP_ERROR_LIMIT)
        return log_error(job->log, "%s: %s would cut it as a sheet; choose another name",
                         job->output, readback->sheet_name);
    return log_error(job->log, "%s: the format cannot hold %s, which is too large", job->output,
                     job->info->name);
}

void readback_free(Readback *readback) {
    wisp_destroy_library(readback->library);
    free(readback->sheet_name);
    free((void *)readback->sheet.data);
}

void readback_check_settings(Readback *readback, const char *settings) {
    const ToolJob *job = readback->job;
    readback->settings = settings;
    if (wisp_reload_sprite(readback->library, readback->sprite) != WISP_OK)
        log_warning(job->log, "%s.json: wisp will not be able to read it", job->output);
    const wisp_sprite_info *info = wisp_get_sprite(readback->library, readback->sprite);
    for (uint32_t i = 0; i < info->warning_count; i++)
        log_warning(job->log, "%s; wisp will warn of this when it loads %s", info->warnings[i],
                    job->output);
}
