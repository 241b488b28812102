// The clock of the decoding and loading benchmarks.
#ifndef TESTS_BENCH_LOADING_H
#define TESTS_BENCH_LOADING_H

#include "tests/bench/support/bench.h"

#include <malloc.h>

// Frees spare memory first, so that each round pays for fresh pages, as a real load does.
static inline double start_round(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
    return now_ms();
}

#endif
