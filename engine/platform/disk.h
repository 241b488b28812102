// Files and folders by their real paths.
#ifndef ENGINE_PLATFORM_DISK_H
#define ENGINE_PLATFORM_DISK_H

#include "common/hash.h"
#include "engine/base/memory.h"

#include <sys/stat.h>
#include <wisp/core.h>

// These follow symbolic links.
bool disk_is_file(const char *path);
bool disk_is_folder(const char *path);
bool disk_exists(const char *path);
// False if either is null or not there.
bool disk_is_same(const char *path, const char *other);

// Differs once the file or folder has been changed or replaced.
Hash disk_stamp(const struct stat *status);

// Works as wisp_host.read_file does. The caller frees file->data.
wisp_status disk_read(const char *path, size_t max_size, wisp_file *file);

// Writes beside the path and renames into place, so that no reader ever finds half a file.
// `durable` also waits for the disk. Makes the folders above it. False with errno set.
bool disk_replace(const char *path, const Writer *bytes, bool durable);
bool disk_make_folders(const char *path);

// The names in a folder, sorted, without the hidden ones; none if it cannot be read.
Strings disk_list(const char *folder);
// The name as such a list spells it, or null.
const char *sorted_name(const Strings *names, const char *name);

// Adds those names, each with `prefix` in front and a slash after a folder.
void disk_list_as(const char *folder, const char *prefix, Strings *names);

// `folder`/`name` as the disk spells it, matching each part in any letter case; null if there is
// none. The caller frees it.
char *disk_match(const char *folder, const char *name);

// With a leading ~/ spelt out, as no shell does that for the console. The caller frees it.
char *disk_expand_home(const char *path);

#endif
