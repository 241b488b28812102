#include "engine/files/quota.h"

#include "common/array.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static _Thread_local Quota quota = {UINT64_MAX, UINT64_MAX};

Quota quota_swap(Quota next) {
    const Quota left = quota;
    quota = next;
    return left;
}

static void *reallocate(void *old, PHYSFS_uint64 size) {
    quota.bytes -= MIN(size, quota.bytes);
    return quota.bytes > 0 ? realloc(old, size) : NULL;
}

static void *allocate(PHYSFS_uint64 size) {
    return reallocate(NULL, size);
}

const PHYSFS_Allocator QUOTA_ALLOCATOR = {.Malloc = allocate, .Realloc = reallocate, .Free = free};

// Copies of a descriptor share its position, so each source keeps its own.
typedef struct Source {
    PHYSFS_Io io; // first, so that a pointer to it is one to the source
    int descriptor;
    int64_t position, size;
} Source;

static PHYSFS_sint64 read_source(PHYSFS_Io *io, void *buffer, PHYSFS_uint64 size) {
    Source *source = (Source *)io;
    const ssize_t count = pread(source->descriptor, buffer, size, source->position);
    source->position += MAX(count, 0);
    return count;
}

static int seek_source(PHYSFS_Io *io, PHYSFS_uint64 position) {
    Source *source = (Source *)io;
    if (quota.seeks == 0 || position > (uint64_t)source->size)
        return false;
    quota.seeks--;
    source->position = (int64_t)position;
    return true;
}

static PHYSFS_sint64 position_of(PHYSFS_Io *io) {
    return ((Source *)io)->position;
}

static PHYSFS_sint64 size_of(PHYSFS_Io *io) {
    return ((Source *)io)->size;
}

static void destroy_source(PHYSFS_Io *io) {
    close(((Source *)io)->descriptor);
    free(io);
}

static PHYSFS_Io *source_from(int descriptor);

static PHYSFS_Io *duplicate_source(PHYSFS_Io *io) {
    return source_from(fcntl(((Source *)io)->descriptor, F_DUPFD_CLOEXEC, 0));
}

// Takes the descriptor, which may be -1.
static PHYSFS_Io *source_from(int descriptor) {
    if (descriptor < 0)
        return NULL;
    Source *source = malloc(sizeof *source);
    if (!source) {
        close(descriptor);
        return NULL;
    }
    *source = (Source){.io = {.read = read_source,
                              .seek = seek_source,
                              .tell = position_of,
                              .length = size_of,
                              .duplicate = duplicate_source,
                              .destroy = destroy_source},
                       .descriptor = descriptor,
                       .size = lseek(descriptor, 0, SEEK_END)};
    return &source->io;
}

PHYSFS_Io *quota_open(const char *path) {
    return source_from(open(path, O_RDONLY | O_CLOEXEC));
}
