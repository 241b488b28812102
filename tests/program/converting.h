// What the tests of `wisp convert` share.
#ifndef TESTS_PROGRAM_CONVERTING_H
#define TESTS_PROGRAM_CONVERTING_H

#include "tests/program/run.h"

// Runs `wisp convert ARGUMENTS`, which must succeed.
void assert_converts(const char *arguments);
// Compares the two sprites from three sides, at three times, and in their first two sequences.
void assert_draws_alike(const char *first, const char *second);
// Saves a.png, which is one row of pixels, with settings in which ' stands for ".
void save_pixel_row(const Rgba *pixels, int32_t count, const char *settings);

#endif
