#include "tests/fuzz/allocations.h"

#include <cJSON.h>
#include <errno.h>
#include <libdeflate.h>
#include <stdlib.h>

static _Thread_local AllocationLimits rule;
static _Thread_local Allocations asked;
static _Thread_local bool is_paused_now;

void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *old, size_t size) __asm__("__real_realloc");
void *limited_malloc(size_t size) __asm__("__wrap_malloc");
void *limited_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *limited_realloc(void *old, size_t size) __asm__("__wrap_realloc");

static bool is_granted(size_t size) {
    if (is_paused_now)
        return true;
    asked.count++;
    const bool fails = asked.count == rule.failing ||
                       (rule.stays_failing && asked.count > rule.failing) ||
                       (rule.most_bytes > 0 && size > rule.most_bytes - asked.bytes);
    errno = fails ? ENOMEM : errno;
    asked.refused += fails;
    asked.bytes += fails ? 0 : size;
    return !fails;
}

void *limited_malloc(size_t size) {
    return is_granted(size) ? real_malloc(size) : NULL;
}

void *limited_calloc(size_t count, size_t size) {
    return is_granted(count * size) ? real_calloc(count, size) : NULL;
}

void *limited_realloc(void *old, size_t size) {
    return is_granted(size) ? real_realloc(old, size) : NULL;
}

void limit_allocations(AllocationLimits rationing) {
    cJSON_InitHooks(&(cJSON_Hooks){limited_malloc, free});
    libdeflate_set_memory_allocator(limited_malloc, free);
    rule = rationing;
    is_paused_now = false;
    asked = (Allocations){0};
}

void pause_allocation_limits(bool is_paused) {
    is_paused_now = is_paused;
}

Allocations end_allocation_limits(void) {
    rule = (AllocationLimits){0};
    return asked;
}
