// Quake's .pak: a header, the files as they are, and a directory of names, offsets and sizes.
#ifndef ENGINE_FILES_PAK_H
#define ENGINE_FILES_PAK_H

#include "engine/files/archive_directory.h"
#include "engine/platform/disk.h"

bool is_pak(const OpenFile *file);
// Fills the directory. Gives the reason if it cannot, and otherwise null.
const char *pak_list(const OpenFile *file, ArchiveDirectory *directory);

#endif
