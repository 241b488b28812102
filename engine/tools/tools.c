#include "engine/tools/tools.h"

#include "engine/files/folders.h"
#include "engine/level/sprite_names.h"
#include "engine/tools/convert.h"
#include "engine/tools/export.h"
#include "engine/tools/info.h"
#include "engine/tools/pack.h"
#include "engine/tools/preview.h"

struct Tool {
    const char *name;
    const char *usage; // the tool takes exactly those of the tools' flags that this names
    size_t argument_count;
    // Prints a usage error for arguments that the tool cannot take. It may be null.
    bool (*accepts)(const Flags *flags);
    // Each of these logs its failure, and is null if the tool does not take that kind of input.
    bool (*run)(const ToolJob *job);               // for a sprite, which has been loaded
    bool (*run_on_collection)(const ToolJob *job); // for a file of many sprites, such as a WAD
    bool (*run_on_folder)(const ToolJob *job);
};

static const Tool TOOLS[] = {
    {"info", "[--json] FILE", 1, .run = tool_info, .run_on_collection = tool_info_collection},
    {"export", "[--skin NAME | --split-layers] FILE DIR/", 2, .accepts = tool_export_accepts,
     .run = tool_export},
    {"convert", "[--skin NAME] [--bake] [--frames] [--rgba | --half-life] FILE OUT", 2,
     .accepts = tool_convert_accepts, .run = tool_convert},
    {"preview", "[--skin NAME] FILE OUT.png", 2, .accepts = tool_preview_accepts,
     .run = tool_preview},
    {"pack", "DIR OUT.pk3 [--header names.h]", 2, .accepts = tool_pack_accepts,
     .run_on_folder = tool_pack},
};

const Tool *tool_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(TOOLS); i++)
        if (strcmp(TOOLS[i].name, name) == 0)
            return &TOOLS[i];
    return NULL;
}

bool tool_takes_flags(const Tool *tool, const Flags *flags) {
    const struct {
        const char *name;
        bool is_given;
    } tool_flags[] = {
        {"--json", flags->json},
        {"--skin", flags->skin != NULL},
        {"--split-layers", flags->split_layers},
        {"--rgba", flags->rgba},
        {"--half-life", flags->half_life},
        {"--frames", flags->frames},
        {"--bake", flags->bake},
        {"--header", flags->header != NULL},
    };
    for (size_t i = 0; i < COUNT_OF(tool_flags); i++)
        if (tool_flags[i].is_given && !(tool && strstr(tool->usage, tool_flags[i].name)))
            return usage_error("%s does not go with `wisp %s`", tool_flags[i].name,
                               tool ? tool->name : "FILE");
    return true;
}

static bool select_skin(ToolJob *job, const char *typed) {
    const int32_t skin = skin_number(job->library, job->sprite, typed);
    if (skin >= 0 && (uint32_t)skin < MAX(job->info->skin_count, 1))
        return wisp_load_skin(job->library, job->sprite, skin, &job->sprite) == WISP_OK;
    Writer known = {0};
    for (uint32_t i = 0; i < job->info->skin_count; i++)
        write_format(&known, "%s %s", i ? "," : "; it has", job->info->skins[i]);
    log_write(job->log, LOG_ERROR, "%s: there is no skin \"%s\"%s", job->info->name, typed,
              writer_text(&known));
    writer_free(&known);
    return false;
}

static bool load_and_run(const Tool *tool, ToolJob *job) {
    wisp_load_sprite(job->library, job->input, 0, &job->sprite);
    job->info = wisp_get_sprite(job->library, job->sprite);
    if (!job->info || (job->flags->skin && !select_skin(job, job->flags->skin)))
        return false;
    job->info = wisp_get_sprite(job->library, job->sprite);
    return tool->run(job);
}

static bool is_collection(const ToolJob *job) {
    return (folder_exists(&job->services->files, job->input)
                ? wisp_inspect_name(job->library, job->input)
                : wisp_classify_name(job->input)) == WISP_NAME_COLLECTION;
}

static bool run_on_file(const Tool *tool, ToolJob job, Services *services) {
    char *name = services_sprite_name(job.services, job.input, DISK_FIRST);
    job.input = name;
    services_check_archive(services, name);
    const bool succeeded = tool->run_on_collection && is_collection(&job)
                               ? tool->run_on_collection(&job)
                               : load_and_run(tool, &job);
    free(name);
    return succeeded;
}

// These flags only warn, because a script may give the same flags to the engine and to a tool.
static void warn_of_window_flags(const Tool *tool, const Flags *flags, Log *log) {
    Flags defaults;
    flags_parse(&defaults, 0, NULL);
    if (flags->width != defaults.width || flags->height != defaults.height || flags->fullscreen)
        log_warning(
            log, "wisp %s: -width, -height and -fullscreen are ignored, as they are for a window",
            tool->name);
    flags_free(&defaults);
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
        warn_of_window_flags(tool, flags, &services->log);
        const ToolJob job = {.services = services,
                             .log = &services->log,
                             .library = services->library,
                             .flags = flags,
                             .input = flags->files.items[1],
                             .output = tool->argument_count > 1 ? flags->files.items[2] : NULL};
        succeeded =
            tool->run_on_folder ? tool->run_on_folder(&job) : run_on_file(tool, job, services);
    }
    if (fflush(stdout) != 0 || ferror(stdout))
        succeeded = log_error(&services->log, "cannot write to standard output");
    services_stop(services);
    free(services);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
