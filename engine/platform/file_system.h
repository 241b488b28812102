// The calls on files that each operating system makes in its own way. The engine includes disk.h,
// which builds the rest on them. A call that fails leaves the cause in disk_error.
#ifndef ENGINE_PLATFORM_FILE_SYSTEM_H
#define ENGINE_PLATFORM_FILE_SYSTEM_H

#include "common/hash.h"
#include "engine/platform/disk_error.h"

typedef enum FileKind {
    FILE_MISSING, // or out of reach; disk_error says which
    FILE_PLAIN,
    FILE_FOLDER,
    FILE_SPECIAL, // such as a device or a pipe
} FileKind;

// All is zero for a missing file. The times are those of system_time.
typedef struct FileStatus {
    FileKind kind;
    uint64_t size;
    Hash identity;    // is the same for every path that leads to this file
    Hash stamp;       // differs once the file has been changed or replaced
    int64_t modified; // when its contents were last written; a program can set this
    int64_t changed;  // when anything about it last changed
} FileStatus;

FileStatus disk_status(const char *path);
// True if the path itself is a symbolic link, wherever that leads.
bool disk_is_link(const char *path);
// False if the path leads to a read-only file. A file that nobody has permission to write counts as
// read-only even for a user, such as root, whom the system would let write it.
bool disk_check_writable(const char *path);
// Sets the file's time of modification to now.
void disk_touch(const char *path);
// Removes a file, or a symbolic link itself.
bool disk_remove(const char *path);

// The rest is for the platform layer alone.

// A file descriptor, or a handle on Windows.
typedef intptr_t NativeFile;
enum { NO_FILE = -1 };

// Whether the call just before this one failed for lack of permission.
bool native_was_denied(void);

// Opens a file for reading, and never waits, even for a pipe.
NativeFile native_open(const char *path, FileStatus *status);
// Reads up to `*size` bytes, and sets it to their count, which is 0 only at the end of the file.
bool native_read_at(NativeFile file, uint64_t offset, void *buffer, size_t *size);

// Makes a new file for writing. It gets the permissions of the file at `model`, or the usual ones
// if there is none. With a null model, it is private to its owner.
NativeFile native_create(const char *path, const char *model);
NativeFile native_open_device(const char *path);
bool native_write(NativeFile file, const void *data, size_t size);
bool native_rewind(NativeFile file);
// Waits until the disk has what was written.
bool native_sync(NativeFile file);
bool native_close(NativeFile file);

// Replaces any file at the new path, even one that wisp has open.
bool native_rename(const char *path, const char *new_path);
bool native_make_folder(const char *path);
// Where a symbolic link leads, or null if the path is not one. The caller frees it.
char *native_link_target(const char *path);

typedef enum ListDetail {
    LIST_NAMES,  // the status is not to be used
    LIST_STAMPS, // it has the kind, and a stamp that can be compared with another listing's
} ListDetail;

typedef void EntryVisitor(void *data, const char *name, const FileStatus *status);
// Visits every entry but "." and "..", in any order.
bool native_list(const char *folder, ListDetail detail, EntryVisitor *visit, void *data);

#endif
