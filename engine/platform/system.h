// The platform layer is the only part of the engine that knows the operating system. It has:
//
//   system.h, disk.h   paths, the process, and files and folders
//   folder_events.h    the system's reports of changed files, which watcher.h turns into saves
//   jobs.h, locks.h    the thread pool and locks, on SDL
//   display.h, keys.h  the window or headless context, and the names of keys
//
// No header here names a type of the operating system. A port adds a counterpart of each file whose
// name ends in _posix.c or _linux.c. Paths pass through all of them with forward slashes.
#ifndef ENGINE_PLATFORM_SYSTEM_H
#define ENGINE_PLATFORM_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

bool path_is_absolute(const char *path);
// Skips whatever makes a path absolute. The result points into `path`.
const char *path_without_root(const char *path);
// The absolute path with no links, "." or ".." in it, or null if nothing is there. The caller
// frees it.
char *path_real(const char *path);
// Puts one slash between the two, even if the folder is a root. The caller frees the result.
char *path_join(const char *folder, const char *name);
// The folder that an absolute path lies in. The caller frees the result.
char *path_parent(const char *path);
// Spells out a leading "~/", as no shell does that for the console. The caller frees the result.
char *path_expand_home(const char *path);

// Where the user's files are kept unless -userdir says otherwise. The caller frees it.
char *system_user_folder(void);

bool system_output_is_terminal(void);
// The next line of standard input with its newline, or null at the end. It may hold zero bytes, so
// `length` gets its size. The caller frees it.
char *system_read_line(size_t *length);

// The calendar time in nanoseconds, on the clock that dates files.
int64_t system_time(void);

typedef enum ThreadPriority {
    PRIORITY_NORMAL, // that of the thread which draws frames
    PRIORITY_LOW,    // gives way to frames, but is never starved by them
    PRIORITY_IDLE,   // gets only the time that nothing else wants
    PRIORITY_COUNT,
} ThreadPriority;

// Applies to the calling thread. A priority that has been lowered may be impossible to raise again.
void system_set_thread_priority(ThreadPriority priority);

#endif
