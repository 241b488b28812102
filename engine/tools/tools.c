#include "engine/tools/tools.h"

#include "engine/entities/entities.h"
#include "engine/files/disk.h"

#include <errno.h>

static const Tool TOOLS[] = {
    {"info", "[--json] FILE", 1, 0, NULL, tool_info},
    {"export", "[--skin NAME | --split-layers] FILE DIR/", 2, WISP_LOAD_KEEP_PIXELS,
     tool_export_accepts, tool_export},
    {"convert", "[--skin NAME] [--rgba] FILE OUT", 2, WISP_LOAD_KEEP_PIXELS, tool_convert_accepts,
     tool_convert},
};

const Tool *tool_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(TOOLS); i++)
        if (strcmp(TOOLS[i].name, name) == 0)
            return &TOOLS[i];
    return NULL;
}

bool tool_takes_flags(const Tool *tool, const Flags *flags) {
    const char *const given[] = {flags->json ? "--json" : "", flags->skin ? "--skin" : "",
                                 flags->split_layers ? "--split-layers" : "",
                                 flags->rgba ? "--rgba" : ""};
    for (size_t i = 0; i < COUNT_OF(given); i++)
        if (!strstr(tool ? tool->usage : "", given[i]))
            return usage_error("%s does not go with `wisp %s`", given[i],
                               tool ? tool->name : "FILE");
    return true;
}

bool tool_save(const ToolJob *job, const char *path, const Writer *bytes) {
    return disk_replace(path, bytes, false) ||
           log_error(job->log, "%s: cannot write: %s", path, strerror(errno));
}

static bool put_on_skin(ToolJob *job, const char *typed) {
    const int32_t skin = skin_number(job->library, job->sprite, typed);
    if (skin >= 0 && (uint32_t)skin < MAX(job->info->skin_count, 1))
        return wisp_load_skin(job->library, job->sprite, skin, &job->sprite) == WISP_OK;
    Writer known = {0};
    for (uint32_t i = 0; i < job->info->skin_count; i++)
        write_format(&known, "%s %s", i ? "," : "; it has", job->info->skins[i]);
    log_write(job->log, TONE_ERROR, "%s: there is no skin \"%s\"%s", job->info->name, typed,
              writer_text(&known));
    writer_free(&known);
    return false;
}

static bool load_and_run(const Tool *tool, ToolJob *job, const char *name) {
    if (tool->run == tool_info && text_ends_with(name, "wad"))
        return tool_info_wad(job, name);
    wisp_load_sprite(job->library, name, tool->load_flags, &job->sprite);
    job->info = wisp_get_sprite(job->library, job->sprite);
    if (!job->info || (job->flags->skin && !put_on_skin(job, job->flags->skin)))
        return false;
    job->info = wisp_get_sprite(job->library, job->sprite);
    return tool->run(job);
}

int tool_run(const Tool *tool, const Flags *flags) {
    const bool is_complete =
        flags->files.count == 1 + tool->argument_count && flags->commands.count == 0;
    if (!(is_complete || usage_error("usage: wisp %s %s", tool->name, tool->usage)) ||
        (tool->accepts && !tool->accepts(flags)))
        return EXIT_USAGE;
    Services *services = must(calloc(1, sizeof *services));
    bool succeeded = services_start(services, flags, false);
    if (succeeded) {
        ToolJob job = {.log = &services->log,
                       .library = services->library,
                       .flags = flags,
                       .output = tool->argument_count > 1 ? flags->files.items[2] : NULL};
        char *name = services_sprite_name(services, flags->files.items[1], DISK_FIRST);
        succeeded = load_and_run(tool, &job, name);
        free(name);
    }
    if (fflush(stdout) != 0 || ferror(stdout))
        succeeded = log_error(&services->log, "cannot write to standard output");
    services_stop(services);
    free(services);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
