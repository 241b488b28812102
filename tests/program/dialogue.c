#include "tests/program/dialogue.h"

#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>

static const char END_MARK[] = "all done\n";

static FILE *to_wisp, *from_wisp;
static size_t errors_seen;

void start_wisp(const char *arguments) {
    signal(SIGPIPE, SIG_IGN);
    remove(".in"); // A test may start wisp more than once.
    assert_int_equal(mkfifo(".in", 0600), 0);
    char *all = headless_arguments(arguments), *command = wisp_command(all, "<.in 2>.err");
    from_wisp = popen(command, "r"); // NOLINT(cert-env33-c): the shell is what users run it from
    to_wisp = fopen(".in", "w");
    free(command);
    free(all);
    require(from_wisp && to_wisp, "cannot start wisp");
    errors_seen = 0;
    tell_wisp("");
}

void tell_wisp(const char *commands) {
    fprintf(to_wisp, "%s\necho %s", commands, END_MARK);
    fflush(to_wisp);
    Writer out = {0};
    char line[4096] = "";
    while (fgets(line, sizeof line, from_wisp) && strcmp(line, END_MARK) != 0)
        write_text(&out, line);
    char *errors = read_text(".err");
    require(strcmp(line, END_MARK) == 0, "it ended or hung:\n%s", errors);
    set_outcome((Outcome){0, strdup(writer_text(&out)), strdup(errors + errors_seen)});
    errors_seen = strlen(errors);
    free(errors);
    writer_free(&out);
}

const TestImage *look(void) {
    tell_wisp("cleanshot .look.png");
    return open_picture(".look.png");
}

int stop_wisp(void) {
    fclose(to_wisp);
    while (getc(from_wisp) != EOF)
        continue;
    const int status = pclose(from_wisp);
    to_wisp = from_wisp = NULL;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

// Warnings never change the exit status, and a sanitizer's report does.
int dialogue_tear_down(void **state) {
    const int status = to_wisp ? stop_wisp() : 0;
    if (status != 0) {
        char *errors = read_text(".err");
        print_error("it ended with status %d:\n%s", status, errors);
        free(errors);
    }
    return folder_tear_down(state) || status != 0 ? -1 : 0;
}

Rgba middle(void) {
    return test_image_pixel(look(), 64, 64);
}

double sprites_drawn(void) {
    tell_wisp("wait; stats");
    return json_number(printed_json(0), "sprites");
}
