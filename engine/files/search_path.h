// Where files are looked for: folders and archives, of which the later ones win.
//
// A file's name is either a search name (gfx/flame.gif), which cannot leave the search path, or an
// absolute path. Only search_path_locate makes the second kind, from what the user typed.
#ifndef ENGINE_FILES_SEARCH_PATH_H
#define ENGINE_FILES_SEARCH_PATH_H

#include "engine/files/archive.h"

typedef struct Layer {
    char *path;         // owned; absolute
    const char *prefix; // that its names carry: "maps/" for the bundled maps, mostly ""
    bool is_archive;
    Archive archive;
} Layer;

// Zero is an empty one.
typedef ARRAY(Layer) SearchPath;

// Adds the folder's archives in the order of their names, then its loose files.
void search_path_add(SearchPath *search, const char *folder, const char *prefix, Log *log);
void search_path_free(SearchPath *search);

// The search name as the winning file spells it, or null. The caller frees it.
char *search_path_find(const SearchPath *search, const char *name);

typedef enum Lookup { SEARCH_PATH_FIRST, DISK_FIRST, SEARCH_PATH_ONLY } Lookup;

// The one name of the file that the user means, however they typed it; null if there is none.
// `folder`, such as "gfx/", is tried in front as well. The caller frees it.
char *search_path_locate(const SearchPath *search, const char *typed, const char *folder,
                         Lookup lookup);

// Takes either kind of name, and otherwise works as disk_read does.
wisp_status search_path_read(const SearchPath *search, const char *name, size_t max_size,
                             wisp_file *file);
// Logs a failure. The caller frees file->data.
bool search_path_load(const SearchPath *search, const char *name, size_t max_size, wisp_file *file,
                      Log *log);

// Adds the full names of what is in a folder ("" or "gfx/"); folders end in a slash.
void search_path_list(const SearchPath *search, const char *folder, Strings *names);

#endif
