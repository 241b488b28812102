#include "engine/app/loop.h"
#include "engine/tools/tools.h"

static int run(const Flags *flags) {
    if (flags->help || (flags->files.count == 1 && strcmp(flags->files.items[0], "help") == 0)) {
        flags_print_help(stdout);
        return EXIT_SUCCESS;
    }
    if (flags->version) {
        printf("wisp %s\n", wisp_version());
        return EXIT_SUCCESS;
    }
    const Tool *tool = flags->files.count > 0 ? tool_find(flags->files.items[0]) : NULL;
    if (!tool_takes_flags(tool, flags))
        return EXIT_USAGE;
    return tool ? tool_run(tool, flags) : run_engine(flags);
}

int main(int argc, char **argv) {
    Flags flags;
    const int status = flags_parse(&flags, argc, argv) ? run(&flags) : EXIT_USAGE;
    flags_free(&flags);
    return status;
}
