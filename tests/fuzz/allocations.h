// Makes the project's own calls of malloc, calloc and realloc fail, through the linker's --wrap,
// and those of cJSON and libdeflate through their hooks. Only the calling thread is affected.
#ifndef TESTS_FUZZ_ALLOCATIONS_H
#define TESTS_FUZZ_ALLOCATIONS_H

#include <stdbool.h>
#include <stddef.h>

// When it is zeroed, every allocation succeeds.
typedef struct AllocationLimits {
    size_t failing;     // the number of the allocation that fails, counted from 1
    bool stays_failing; // makes every later allocation fail too
    size_t most_bytes;  // the most that are granted in all, whether or not they have been freed
} AllocationLimits;

typedef struct Allocations {
    size_t count, bytes, refused;
} Allocations;

void limit_allocations(AllocationLimits rationing);
// During a pause, allocations succeed and are not counted.
void pause_allocation_limits(bool is_paused);
// Ends the limits, and gives what was asked for since they were set.
Allocations end_allocation_limits(void);

#endif
