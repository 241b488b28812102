// cmocka, with the checks that it lacks.
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include "common/array.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

// cmocka's own do not tell the analyzer that a failure ends the test.
#define require(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg(__VA_ARGS__);                                                                 \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

#define assert_near(got, expected, tolerance)                                                      \
    do {                                                                                           \
        const double got_ = (got), expected_ = (expected);                                         \
        require(fabs(got_ - expected_) <= (tolerance), "%s is %.9g, not %.9g", #got, got_,         \
                expected_);                                                                        \
    } while (0)

#define assert_contains(text, part) require(strstr(text, part), "\"%s\" is not in:\n%s", part, text)
#define assert_lacks(text, part) require(!strstr(text, part), "\"%s\" is in:\n%s", part, text)

// The same numbers on every machine: from 0 to limit - 1.
static inline uint32_t next_random(uint64_t *seed, uint32_t limit) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33) % limit;
}

#endif
