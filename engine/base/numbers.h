// Numbers as people type them. All but parse_number leave their output alone when they fail.
#ifndef ENGINE_BASE_NUMBERS_H
#define ENGINE_BASE_NUMBERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The text must be one finite number that fits a float, and nothing else.
bool parse_number(const char *text, double *number);
// The text must be a whole number from `min` to `max`.
bool parse_whole(const char *text, int32_t min, int32_t max, int32_t *whole);
// The text must be exactly `count` numbers with spaces or commas between. `count` is at most 4.
bool parse_floats(const char *text, size_t count, float *numbers);

// The ending that an English noun takes after this count.
static inline const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

static inline double mebibytes(uint64_t bytes) {
    return (double)bytes / (1 << 20);
}

static inline uint64_t bytes_from_mebibytes(double mib) {
    return (uint64_t)(mib / mebibytes(1));
}

#endif
