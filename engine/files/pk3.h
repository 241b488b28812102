// A .pk3, which is a zip, read through libzip.
#ifndef ENGINE_FILES_PK3_H
#define ENGINE_FILES_PK3_H

#include "engine/files/archive_directory.h"
#include "engine/platform/disk.h"

typedef struct Pk3 Pk3;

// Fills the directory. Gives the reason if it cannot, and otherwise null; close `*pk3` either way.
// The file is borrowed until then.
const char *pk3_open(Pk3 **pk3, const OpenFile *file, ArchiveDirectory *directory);
// Accepts null.
void pk3_close(Pk3 *pk3);

// Unpacks entry->size bytes into `data` and checks their CRC. Gives the reason if it cannot, and
// otherwise null. Any thread may call it; the reads from one archive take turns.
const char *pk3_read(Pk3 *pk3, const ArchiveEntry *entry, void *data);

#endif
