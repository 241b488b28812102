// Restates a zip's central directory in a plain form for libzip.
//
// libzip refuses a whole zip that has data in front of it, a malformed extra field, or a name that
// is marked as UTF-8 and is not. Quake engines open all of those. It also sets no limit on a
// directory's size, and reads one for every end record that it finds near the end of the file. So
// libzip is shown the zip's own data followed by a new directory, which holds only the usable files
// and leaves out their names.
#ifndef ENGINE_FILES_PK3_DIRECTORY_H
#define ENGINE_FILES_PK3_DIRECTORY_H

#include "engine/files/archive_directory.h"
#include "engine/platform/disk.h"

// The zip as libzip sees it: a range of the file, and then the new directory.
typedef struct Pk3View {
    uint64_t data_start, data_size; // in bytes; offsets in the zip count from data_start
    Writer directory;               // owned; it includes the end records
} Pk3View;

// Fills the view and the directory, all but the entries' sizes. Gives the reason if it cannot, and
// otherwise null. The caller frees both either way.
const char *pk3_list(const OpenFile *file, Pk3View *view, ArchiveDirectory *directory);

#endif
