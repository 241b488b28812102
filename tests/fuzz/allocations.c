#include "tests/fuzz/allocations.h"

#include <cJSON.h>
#include <errno.h>
#include <libdeflate.h>
#include <stdlib.h>

static _Thread_local Rationing rule;
static _Thread_local Allocations asked;
static _Thread_local bool pauses;

void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *old, size_t size) __asm__("__real_realloc");
void *rationed_malloc(size_t size) __asm__("__wrap_malloc");
void *rationed_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *rationed_realloc(void *old, size_t size) __asm__("__wrap_realloc");

static bool is_granted(size_t size) {
    if (pauses)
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

void *rationed_malloc(size_t size) {
    return is_granted(size) ? real_malloc(size) : NULL;
}

void *rationed_calloc(size_t count, size_t size) {
    return is_granted(count * size) ? real_calloc(count, size) : NULL;
}

void *rationed_realloc(void *old, size_t size) {
    return is_granted(size) ? real_realloc(old, size) : NULL;
}

void ration_memory(Rationing rationing) {
    cJSON_InitHooks(&(cJSON_Hooks){rationed_malloc, free});
    libdeflate_set_memory_allocator(rationed_malloc, free);
    rule = rationing;
    pauses = false;
    asked = (Allocations){0};
}

void pause_rationing(bool is_paused) {
    pauses = is_paused;
}

Allocations stop_rationing(void) {
    rule = (Rationing){0};
    return asked;
}
