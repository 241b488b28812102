#include "engine/app/loop.h"
#include "engine/platform/system.h"
#include "engine/selftest/selftest.h"
#include "engine/tools/tools.h"

#include <errno.h>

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
    if (flags->selftest && flags->files.count + flags->commands.count > 0) {
        usage_error("-selftest takes no files or +commands");
        return EXIT_USAGE;
    }
    if (flags->selftest)
        return run_selftest(flags);
    return tool ? tool_run(tool, flags) : run_engine(flags);
}

// Returns false, with a message, if any of the standard output was lost, as on a full disk.
static bool finish_output(void) {
    if (fflush(stdout) == 0 && !ferror(stdout))
        return true;
    // The failed write may be long past, and its errno with it. One more write gives the cause.
    const bool still_fails = putchar('\n') == EOF || fflush(stdout) != 0;
    fprintf(stderr, "wisp: cannot write to standard output: %s\n",
            still_fails ? strerror(errno) : "some lines were lost");
    return false;
}

// The words of a +command are left as they were typed, because only some of them are paths.
static void use_slashes(const Flags *flags, char **argv) {
    size_t next = 0;
    for (char **word = argv; *word;) {
        if (next < flags->commands.count && word == flags->commands.items[next].words)
            word += flags->commands.items[next++].count;
        else
            path_use_slashes(*word++);
    }
}

int main(int argc, char **argv) {
    system_open_streams();
    Flags flags;
    const bool is_understood = flags_parse(&flags, argc, argv);
    use_slashes(&flags, argv);
    const int status = is_understood ? run(&flags) : EXIT_USAGE;
    flags_free(&flags);
    return status == EXIT_SUCCESS && !finish_output() ? EXIT_FAILURE : status;
}
