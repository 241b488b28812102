// What the readers of .pak and .pk3 files have in common: the list of an archive's files.
#ifndef ENGINE_FILES_ARCHIVE_DIRECTORY_H
#define ENGINE_FILES_ARCHIVE_DIRECTORY_H

#include "common/index.h"
#include "engine/base/memory.h"

enum { MOST_DIRECTORY_BYTES = 32 << 20 };

// Why an archive cannot be opened.
#define ARCHIVE_IS_DAMAGED "it is damaged, or neither a .pak nor a zip"
#define ARCHIVE_IS_TOO_LARGE "its index is over the limit of 32 MiB"
// Why one of its files cannot be read.
#define ENTRY_IS_DAMAGED "its archive is damaged"

typedef struct ArchiveEntry {
    char *name;        // owned; a clean search name
    uint64_t position; // the offset of its data in a .pak, or its number in a zip
    uint64_t size;     // in bytes, once it is unpacked
} ArchiveEntry;

// A zeroed directory is empty.
typedef struct ArchiveDirectory {
    ARRAY(ArchiveEntry) entries;
    Index by_name;
    Strings sorted;       // the entries' own names, in any letter case; only the array is owned
    size_t skipped_count; // of the files that cannot be used, and so are not among the entries
} ArchiveDirectory;

// Adds a file under its name as the archive stores it: at most `length` bytes, with either kind of
// slash. It replaces an earlier entry of that name in any letter case. A folder's name is ignored,
// and a name that could leave the search path is counted as skipped. Gives the entry, for the
// caller to fill in before the next is added, or null if there is none.
ArchiveEntry *archive_directory_add(ArchiveDirectory *directory, const char *name, size_t length);
// Matches the name in any letter case. Null if there is no such entry.
const ArchiveEntry *archive_directory_find(const ArchiveDirectory *directory, const char *name);

// Call it once, after the last entry has been added and before the next two functions.
void archive_directory_sort(ArchiveDirectory *directory);
// In both, `folder` is a clean search name with a slash after it, or empty for the root, and it
// matches in any letter case. This gives the name of some file below the folder, or null.
const char *archive_directory_find_below(const ArchiveDirectory *directory, const char *folder);
// Adds the base names of what is in the folder. Those of folders end in a slash.
void archive_directory_list(const ArchiveDirectory *directory, const char *folder, Strings *names);

void archive_directory_free(ArchiveDirectory *directory);

#endif
