// Makes the project's own calls of malloc, calloc and realloc fail, through the linker's --wrap,
// and those of cJSON and libdeflate through their hooks. It holds for the calling thread only.
#ifndef TESTS_FUZZ_ALLOCATIONS_H
#define TESTS_FUZZ_ALLOCATIONS_H

#include <stdbool.h>
#include <stddef.h>

// Zero lets all succeed.
typedef struct Rationing {
    size_t failing;     // the number of one that fails, from 1
    bool stays_failing; // as do all after it
    size_t most_bytes;  // that are granted in all, whether or not they have been freed
} Rationing;

typedef struct Allocations {
    size_t count, bytes, refused;
} Allocations;

void ration_memory(Rationing rationing);
// While it is paused, allocations succeed and are not counted.
void pause_rationing(bool is_paused);
// Ends the rationing, and tells what was asked for since it began.
Allocations stop_rationing(void);

#endif
