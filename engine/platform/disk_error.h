// Why the last call on a file or folder failed. Each thread has its own.
#ifndef ENGINE_PLATFORM_DISK_ERROR_H
#define ENGINE_PLATFORM_DISK_ERROR_H

#include <stdbool.h>

// In words for the user.
const char *disk_error(void);
// Keeps the cause, which must never be freed, and returns false.
bool disk_fail(const char *cause);

#endif
