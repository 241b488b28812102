// Running the wisp program, which $WISP names, in a fresh folder for each test.
#ifndef TESTS_PROGRAM_RUN_H
#define TESTS_PROGRAM_RUN_H

#include "tests/support/images.h"

#include <cJSON.h>

int folder_set_up(void **state);
int folder_tear_down(void **state);
#define PROGRAM_TEST(name) cmocka_unit_test_setup_teardown(name, folder_set_up, folder_tear_down)

// Paths are inside that folder, which is also $HOME. These functions make any missing folders.
// save_file frees the bytes.
void save_file(const char *path, Writer bytes);
void save_text(const char *path, const char *text);
// Writes each ' in the text as ".
void save_quoted(const char *path, const char *text);
// A solid PNG, 16 pixels square.
void save_square(const char *path, Rgba color);
bool exists(const char *path);
// The caller frees it.
char *read_text(const char *path);

// What the last run printed, without any lines of progress, and how it ended.
typedef struct Outcome {
    int status;
    char *out, *err;
} Outcome;

extern Outcome ran;
// Takes ownership of the strings.
void set_outcome(Outcome outcome);

// Whether $WISP starts wisp.exe under Wine. The tests themselves always run on Linux.
bool is_windows_build(void);

// The shell's line for a run, and the arguments of run_commands. The caller frees them.
char *wisp_command(const char *arguments, const char *redirections);
char *headless_arguments(const char *arguments);

// The arguments go through the shell. Returns the exit status.
int run_wisp(const char *arguments, const char *input);
// Headless, 128 pixels square and 90 degrees across, in the void: (64, y, z) is at (64 - y, 64 -
// z).
int run_commands(const char *arguments, const char *commands);
#define assert_runs(arguments, commands)                                                           \
    require(run_commands(arguments, commands) == 0 && !*ran.err, "status %d: %s", ran.status,      \
            ran.err)

// The pictures and JSON that the following functions return last until the test ends.
const TestImage *open_picture(const char *path);
// The last run's nth line of JSON, from 0.
const cJSON *printed_json(int index);
// Follows a path such as "images.0.width".
const cJSON *json_at(const cJSON *json, const char *path);
double json_number(const cJSON *json, const char *path);

enum { AT_X, AT_Y, AT_Z, AT_PITCH, AT_YAW };
// A number of the last run's nth viewpos, from 0.
double printed_viewpos(int index, int field);

#endif
