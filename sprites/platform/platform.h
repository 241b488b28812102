// The little that the library needs to know about the operating system. Files, threads and the log
// all come from the host. A new system needs another version of platform.c and nothing else.
#ifndef SPRITES_PLATFORM_PLATFORM_H
#define SPRITES_PLATFORM_PLATFORM_H

#include "common/library_names.h"

#include <stdbool.h>
#include <stddef.h>

// Allocates zeroed memory in huge pages, and rounds *size up to the bytes that it gave. Touching
// fresh memory one small page at a time takes as long as decoding a GIF into it, and huge pages cut
// that to a tenth. Returns null if the size is too small to gain, the system has no such pages, or
// the host supplies the memory.
void *huge_pages_allocate(size_t *size);
void huge_pages_free(void *memory, size_t size);

// Seconds of real time since some fixed moment.
double clock_seconds(void);

// Whether any system would take the path as absolute or as naming a drive. A sprite's files travel
// between systems, so the answer is the same on all of them.
bool path_may_be_absolute(const char *path);

#endif
