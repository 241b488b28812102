// Folders, on the search path and on disk. A folder on the search path is the union of that folder
// in every layer and in the current language. An archive that a name leads into is a folder too,
// wherever it lies and whether or not it is mounted. Any thread may call these functions.
#ifndef ENGINE_FILES_FOLDERS_H
#define ENGINE_FILES_FOLDERS_H

#include "engine/files/search_path.h"

// Adds the base names of what is in a folder, except hidden ones, in no set order. Those of folders
// end in a slash. A name that several layers have, in any letter case, comes once, as the winning
// layer spells it. `folder` is a search name or an absolute path, and "" is the search path's root.
// It gives WISP_OK, WISP_ERROR_NOT_FOUND, or WISP_ERROR_READ with the reason in `*cause`.
wisp_status folder_list(const SearchPath *search, const char *folder, Strings *names,
                        const char **cause);
// Does the same in the manner of wisp_host.list_folder.
wisp_status folder_serve_listing(const SearchPath *search, const char *folder, wisp_add_entry *add,
                                 void *listing);
// Adds what folder_list finds, each with `folder` in front, which is empty or ends in a slash.
void folder_list_names(const SearchPath *search, const char *folder, Strings *names);

// Takes either kind of name. An archive does not count.
bool folder_exists(const SearchPath *search, const char *name);
// The folder's search name as the winning layer spells it, without a slash at its end, or null if
// no layer has that folder. The caller frees it.
char *folder_find(const SearchPath *search, const char *name);

// Works as search_path_read does, and also reads a name that leads into an archive.
wisp_status folder_read_file(const SearchPath *search, const char *name, size_t max_size,
                             wisp_file *file);

// The name of the archive that a name leads into, such as gfx/mod.pk3, or null if it leads into
// none. The caller frees it.
char *enclosing_archive(const SearchPath *search, const char *name);

#endif
