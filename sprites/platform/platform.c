// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): it declares madvise
#define _DEFAULT_SOURCE

#include "sprites/platform/platform.h"

#include <string.h>

bool path_may_be_absolute(const char *path) {
    return *path == '/' || *path == '\\' || strchr(path, ':');
}

#ifdef __linux__
#include <sys/mman.h>

enum { HUGE_PAGE_BYTES = 2 << 20 };

void *huge_pages_allocate(size_t *size) {
    if (*size < HUGE_PAGE_BYTES)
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
