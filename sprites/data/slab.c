#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for
                        // madvise

#include "sprites/data/slab.h"

#ifdef __linux__
#include <sys/mman.h>

enum { HUGE_PAGE_BYTES = 2 << 20 };

static void unmap(void *user, const wisp_file *block) {
    (void)user;
    munmap((void *)block->data, block->size);
}

ExternalBuffer slab_borrow(size_t size) {
    if (size < HUGE_PAGE_BYTES)
        return (ExternalBuffer){0};
    size = (size + HUGE_PAGE_BYTES - 1) / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES;
    void *data = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (data == MAP_FAILED)
        return (ExternalBuffer){0};
    madvise(data, size, MADV_HUGEPAGE);
    return (ExternalBuffer){.file = {.data = data, .size = size}, .release = unmap};
}
#else
ExternalBuffer slab_borrow(size_t size) {
    (void)size;
    return (ExternalBuffer){0};
}
#endif
