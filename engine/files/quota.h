// The memory and the files that PhysicsFS works with, so that an archive can be held to a quota.
#ifndef ENGINE_FILES_QUOTA_H
#define ENGINE_FILES_QUOTA_H

#include <physfs.h>
#include <stdint.h>

typedef struct Quota {
    uint64_t bytes; // an allocation fails if it brings this to 0; freeing gives nothing back
    uint64_t seeks; // that may still succeed
} Quota;

#define NO_QUOTA ((Quota){UINT64_MAX, UINT64_MAX})

// For the calling thread. Gives what was left of the one before.
Quota quota_swap(Quota next);

extern const PHYSFS_Allocator QUOTA_ALLOCATOR;
// For reading, until its `destroy` is called. Null with errno set.
PHYSFS_Io *quota_open(const char *path);

#endif
