// A .pak or a .pk3. Its contents decide which of the two it is read as, whatever its name says.
#ifndef ENGINE_FILES_ARCHIVE_H
#define ENGINE_FILES_ARCHIVE_H

#include "engine/base/log.h"
#include "engine/files/pk3.h"

typedef struct Archive {
    ArchiveDirectory directory;
    OpenFile *file; // owned
    Pk3 *pk3;       // owned; null for a .pak
    Hash stamp;     // of the file when it was opened
} Archive;

// True for the names of the archives that the search path mounts.
bool is_archive_name(const char *name);
// True for those, and for the other names under which Doom mods ship. A name may lead into any of
// these as into a folder.
bool is_mod_archive_name(const char *name);

// Warns of the files that it skips. If the archive cannot be read, it warns and gives false, and
// there is nothing to close.
bool archive_open(Archive *archive, const char *path, Log *log);
// Takes ownership of the file, and logs nothing. If the archive cannot be read, it gives the
// reason, and there is nothing to close. Otherwise it gives null.
const char *archive_open_file(Archive *archive, OpenFile *file);
// Warns of the fault with which opening failed or, if that is null, of the files that were skipped.
void archive_warn(const char *path, const char *fault, const Archive *archive, Log *log);
// False once the file has been changed, replaced or removed.
bool archive_is_current(const Archive *archive, const char *path);
void archive_close(Archive *archive);

// Matches a clean search name in any letter case, and otherwise works as disk_read does. Any thread
// may call it.
wisp_status archive_read(const Archive *archive, const char *name, size_t max_size,
                         wisp_file *file);

#endif
