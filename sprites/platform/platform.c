// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): it declares madvise
#define _DEFAULT_SOURCE

#include "sprites/platform/platform.h"

#include "common/allocator.h"

#include <string.h>
#include <time.h>

// On Windows, clock gives real time, and the oldest C library there has no timespec_get.
double clock_seconds(void) {
#ifdef _WIN32
    return (double)clock() / CLOCKS_PER_SEC;
#else
    struct timespec now = {0};
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
#endif
}

bool path_may_be_absolute(const char *path) {
    return *path == '/' || *path == '\\' || strchr(path, ':');
}

#ifdef __linux__
#include <sys/mman.h>

enum { HUGE_PAGE_BYTES = 2 << 20 };

void *huge_pages_allocate(size_t *size) {
    if (*size < HUGE_PAGE_BYTES || memory_is_hosts())
        return NULL;
    *size = (*size + HUGE_PAGE_BYTES - 1) / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES;
    void *memory = mmap(NULL, *size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        return NULL;
    madvise(memory, *size, MADV_HUGEPAGE);
    return memory;
}

void huge_pages_free(void *memory, size_t size) {
    munmap(memory, size);
}
#else
void *huge_pages_allocate(size_t *size) {
    (void)size;
    return NULL;
}

void huge_pages_free(void *memory, size_t size) {
    (void)memory, (void)size;
}
#endif
