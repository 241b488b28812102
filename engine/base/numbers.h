// Numbers as people type them. parse_floats leaves its output alone when it fails.
#ifndef ENGINE_BASE_NUMBERS_H
#define ENGINE_BASE_NUMBERS_H

#include <stdbool.h>
#include <stddef.h>

// A finite number that fits a float, and nothing else.
bool parse_number(const char *text, double *number);
// Exactly `count` of them, at most four, with spaces or commas between.
bool parse_floats(const char *text, size_t count, float *numbers);

#endif
