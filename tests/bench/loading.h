// The clock of the decoding and loading benchmarks.
#ifndef TESTS_BENCH_LOADING_H
#define TESTS_BENCH_LOADING_H

#include <malloc.h>
#include <time.h>

static inline double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

// So that each round pays for fresh pages, as a real load does.
static inline double start_round(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
    return now_ms();
}

#endif
