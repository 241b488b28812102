// The platform layer is the only part of the engine that knows the operating system. It has:
//
//   system.h, paths.h  the process, and paths as text
//   disk.h             files and folders, on the calls in file_system.h
//   folder_events.h    reports of changed files, which watcher.h turns into saves
//   jobs.h, locks.h    the thread pool and locks, on SDL
//   display.h, keys.h  the window or headless context, and the names of keys
//
// No header that the engine includes names a type of the operating system. The end of a file's name
// says where it is built: _posix.c on Linux and macOS, _linux.c and _windows.c there, and
// _portable.c wherever its _linux.c twin is not.
#ifndef ENGINE_PLATFORM_SYSTEM_H
#define ENGINE_PLATFORM_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Whether the system's usual file system finds a name in any letter case.
#if defined(_WIN32) || defined(__APPLE__)
enum { FILE_NAMES_IGNORE_CASE = true };
#else
enum { FILE_NAMES_IGNORE_CASE = false };
#endif

// The length of what makes a path absolute, such as "/" or "C:/", or 0.
size_t path_root_length(const char *path);
// Turns the system's own separators into forward slashes.
void path_use_slashes(char *path);
// The absolute path with no links, "." or ".." in it, or null if nothing is there. The caller
// frees it.
char *path_real(const char *path);

// Null if the user has none.
const char *system_home_folder(void);
// Where the user's files are kept unless -userdir says otherwise. The caller frees it.
char *system_user_folder(void);
uint64_t system_process_id(void);

// Readies standard input, output and error for UTF-8 bytes. Call it before any of them is used.
void system_open_streams(void);
// False if what is printed goes nowhere, as after a double click on Windows.
bool system_has_output(void);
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
