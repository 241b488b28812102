#include "engine/tools/tools.h"

static const Tool TOOLS[] = {
    {"info", "[--json] FILE", 1, 0, tool_info},
    {"export", "FILE DIR/", 2, WISP_LOAD_KEEP_PIXELS, tool_export},
};

const Tool *tool_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(TOOLS); i++)
        if (strcmp(TOOLS[i].name, name) == 0)
            return &TOOLS[i];
    return NULL;
}

static bool load_and_run(const Tool *tool, const Flags *flags, Services *services) {
    const char *const *arguments = flags->files.items + 1;
    ToolJob job = {.log = &services->log,
                   .library = services->library,
                   .flags = flags,
                   .output = tool->argument_count > 1 ? arguments[1] : NULL};
    char *name = services_sprite_name(services, arguments[0], DISK_FIRST);
    wisp_load_sprite(services->library, name, tool->load_flags, &job.sprite);
    free(name);
    job.info = wisp_get_sprite(services->library, job.sprite);
    return job.info && tool->run(&job);
}

int tool_run(const Tool *tool, const Flags *flags) {
    if (flags->files.count != 1 + tool->argument_count || flags->commands.count > 0) {
        usage_error("usage: wisp %s %s", tool->name, tool->usage);
        return EXIT_USAGE;
    }
    Services *services = must(calloc(1, sizeof *services));
    const bool succeeded =
        services_start(services, flags, false) && load_and_run(tool, flags, services);
    services_stop(services);
    free(services);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
