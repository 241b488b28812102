// Finding files on disk in any letter case, as Quake's data was made on systems that ignore case.
#ifndef ENGINE_FILES_LETTER_CASE_H
#define ENGINE_FILES_LETTER_CASE_H

#include "engine/base/memory.h"

// The path of `folder`/`name` as the disk spells it, with each part of `name` matched in any case,
// or null if there is none. Any thread may ask. The caller frees the result.
char *match_any_case(const char *folder, const char *name);
// The same for a path that exists as it is given. Where the system ignores case, that may not be
// how the disk spells it, and one file would get several names.
char *spell_as_on_disk(const char *folder, const char *name);
// Adds the path of every folder that `folder`/`name` matches in that way. The name is a clean
// search name, and may be empty.
void match_folders_in_any_case(const char *folder, const char *name, Strings *paths);

// Whether a listing that is read at `now` can be kept until the folder's stamp differs. Within one
// tick of the file system's clock after `changed`, the folder could change again and keep its
// stamp. Both times are those of system_time.
bool listing_can_be_kept(int64_t changed, int64_t now);

#endif
