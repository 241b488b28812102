// One wisp that keeps running while a test changes its files. It starts as run_commands does.
#ifndef TESTS_PROGRAM_DIALOGUE_H
#define TESTS_PROGRAM_DIALOGUE_H

#include "tests/program/run.h"

int dialogue_tear_down(void **state);
#define DIALOGUE_TEST(name) cmocka_unit_test_setup_teardown(name, folder_set_up, dialogue_tear_down)

void start_wisp(const char *arguments);
// Returns once the commands have run. `ran` then has what was printed since the last call.
void tell_wisp(const char *commands);
// Takes a cleanshot, which lasts until the test ends.
const TestImage *look(void);
// Takes a cleanshot, and returns its middle pixel.
Rgba middle(void);
// Runs one more frame, and returns how many sprites it drew.
double sprites_drawn(void);
// Returns the exit status.
int stop_wisp(void);

#endif
