// A .pak or .pk3, read through PhysicsFS, with an index that matches names in any letter case.
#ifndef ENGINE_FILES_ARCHIVE_H
#define ENGINE_FILES_ARCHIVE_H

#include "common/hash.h"
#include "engine/base/log.h"
#include "engine/base/memory.h"

#include <wisp/core.h>

typedef struct Archive {
    char *mount;   // owned; its own folder in PhysicsFS's tree, so that archives never overlay
    Strings names; // sorted
    Hash stamp;    // of the file when it was opened
} Archive;

bool is_archive_name(const char *name);

// Warns and gives false if it cannot be read.
bool archive_open(Archive *archive, const char *path, Log *log);
// False once the file has been changed, replaced or removed.
bool archive_is_current(const Archive *archive, const char *path);
void archive_close(Archive *archive, const char *path);
// Call once every archive is closed.
void archives_shut_down(void);

// The name as the archive spells it, or null.
const char *archive_find(const Archive *archive, const char *name);
// Takes a name from archive_find, and otherwise works as disk_read does.
wisp_status archive_read(const Archive *archive, const char *name, size_t max_size,
                         wisp_file *file);

#endif
