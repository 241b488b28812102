// Files and folders by their paths on disk. Any thread may call these functions. They follow
// symbolic links unless they say otherwise. Those that differ between systems are in
// file_system.h.
#ifndef ENGINE_PLATFORM_DISK_H
#define ENGINE_PLATFORM_DISK_H

#include "engine/base/memory.h"
#include "engine/platform/file_system.h"
#include "engine/platform/paths.h"
#include "engine/platform/system.h"

#include <wisp/core.h>

static inline bool disk_is_file(const char *path) {
    return disk_status(path).kind == FILE_PLAIN;
}

static inline bool disk_is_folder(const char *path) {
    return disk_status(path).kind == FILE_FOLDER;
}

static inline bool disk_exists(const char *path) {
    return disk_status(path).kind != FILE_MISSING;
}

// True if both paths lead to one file or folder. False if either is null or missing.
static inline bool disk_is_same(const char *path, const char *other) {
    return path && other && disk_exists(path) &&
           hash_equal(disk_status(path).identity, disk_status(other).identity);
}

// Works as wisp_host.read_file does. The caller frees file->data.
wisp_status disk_read(const char *path, size_t max_size, wisp_file *file);

// A file that is open for reading. It stays readable even if its path is removed or replaced.
typedef struct OpenFile OpenFile;

// Null if the path cannot be opened or is not a plain file.
OpenFile *disk_open(const char *path);
// Serves bytes as an open file, such as those of an archive that lies in another. It takes
// ownership of them.
OpenFile *disk_open_bytes(void *bytes, size_t size);
// Accepts null.
void disk_close(OpenFile *file);
// The size in bytes at the time of opening.
uint64_t disk_size_of(const OpenFile *file);
// False unless all `size` bytes were read. Several threads may read one file at once.
bool disk_read_at(const OpenFile *file, uint64_t offset, void *buffer, size_t size);

// Writes a temporary file beside the path and renames it into place, so that no reader ever finds
// half a file. It makes the folders above the path. `durable` also waits until the disk has the
// data. An existing file keeps its permissions and, where the system allows, its owner and group.
// A read-only file is refused. A symbolic link stays one, even if its target does not exist yet.
bool disk_replace(const char *path, const Writer *bytes, bool durable);
// Like a durable disk_replace, but the new file gets the permissions of the file at `original`.
bool disk_write_backup(const char *path, const Writer *bytes, const char *original);

typedef struct ByteRange {
    const void *data;
    size_t size;
} ByteRange;

// Like disk_replace, but for files that only the program uses. The new file holds the parts one
// after another, only its owner can read it, and it takes the place of whatever had the path. A
// process that is killed may leave a file whose name is the path's, then ".tmp" and more.
bool disk_replace_private(const char *path, const ByteRange *parts, size_t count);

// A file that is written a part at a time. As with disk_replace, it takes the place of its path
// only once it is whole.
typedef struct DraftFile DraftFile;

// Null on failure, and if the path leads to anything but a plain file.
DraftFile *disk_create(const char *path);
// Adds the writer's bytes to the file, and empties the writer.
bool disk_append(DraftFile *file, Writer *bytes);
// Writes `header`, which may be empty, over the file's first bytes, and puts the file in place.
// It frees the draft either way.
bool disk_commit(DraftFile *file, ByteRange header);
// Frees the draft, and leaves the path as it was. Accepts null.
void disk_discard(DraftFile *file);

// Makes the folder and those above it, unless they exist.
bool disk_make_folders(const char *path);

// Adds every name in the folder but "." and "..", in the order of strcmp.
bool disk_read_folder(const char *folder, Strings *names);

// The names in a folder without the hidden ones, in the order of strings_sort_nocase. The list is
// empty if the folder cannot be read.
static inline Strings disk_list(const char *folder) {
    Strings names = {0};
    disk_read_folder(folder, &names);
    strings_drop_hidden(&names);
    strings_sort_nocase(&names);
    return names;
}

// Adds the names from disk_list, each with `prefix` in front, and with a slash after a folder's.
static inline void disk_list_as(const char *folder, const char *prefix, Strings *names) {
    Strings found = disk_list(folder);
    for (size_t i = 0; i < found.count; i++) {
        char *path = string_format("%s/%s", folder, found.items[i]);
        MUST_PUSH(*names,
                  string_format("%s%s%s", prefix, found.items[i], disk_is_folder(path) ? "/" : ""));
        free(path);
    }
    strings_free(&found);
}

#endif
