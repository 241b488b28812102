// Where files are looked for: folders and archives, of which the later ones win.
//
// A file's name is either a search name (gfx/flame.gif), which cannot leave the search path, or an
// absolute path. Only search_path_locate makes the second kind, from what the user typed.
//
// One thread changes the search path, and only it may look at the layers directly. The functions
// that take a const one work on any thread; a change waits for those that are under way.
#ifndef ENGINE_FILES_SEARCH_PATH_H
#define ENGINE_FILES_SEARCH_PATH_H

#include "engine/files/archive.h"

#define LOCALE_FOLDER "locale/"

typedef struct Layer {
    char *path;         // owned; absolute
    const char *prefix; // that its names carry: "maps/" for the bundled maps, mostly ""
    bool is_archive;
    Archive archive;
} Layer;

// Zero is an empty one.
typedef struct SearchPath {
    Layer *items;
    size_t count, capacity;
    char language[32];
} SearchPath;

// Adds the folder's archives in the order of their names, then its loose files. A folder that
// is not there is added only if it is absolute and has a prefix.
void search_path_add(SearchPath *search, const char *folder, const char *prefix, Log *log);
// Opens the archives that are new or changed, and drops those that are gone. False if none were.
bool search_path_rescan(SearchPath *search, Log *log);
// With "de", locale/de/NAME stands in for NAME; "" is none. False for anything but a short word of
// letters, digits, - and _.
bool search_path_set_language(SearchPath *search, const char *language);
void search_path_free(SearchPath *search);

// Nothing changes between these two, which may be nested.
void search_path_hold(void);
void search_path_let_go(void);

// With forward slashes and no empty or "." parts; null if it is absolute or has "..". The caller
// frees it.
char *search_name_clean(const char *name);
// The search name as the winning file spells it, or null. The caller frees it.
char *search_path_find(const SearchPath *search, const char *name);

// The two below look at the layers, so they are for the thread that changes them.

// The file that a read of this search name gets, which may be a translation: its name, for the
// caller to free, and its layer. Both are null if there is none.
char *search_path_trace(const SearchPath *search, const char *name, const Layer **layer);
// One layer as a search path of its own, which borrows from this one and is not freed.
SearchPath search_path_layer(const SearchPath *search, size_t index);

typedef enum Lookup { SEARCH_PATH_FIRST, DISK_FIRST, SEARCH_PATH_ONLY } Lookup;

// What to read, and most likely miss, when no file was located: an absolute name only if the lookup
// allows one.
static inline const char *lookup_name(const char *typed, Lookup lookup) {
    return lookup == SEARCH_PATH_ONLY ? typed + strspn(typed, "/") : typed;
}

// The one name of the file that the user means, however they typed it; null if there is none.
// `folder`, such as "gfx/", is tried in front as well. The caller frees it.
char *search_path_locate(const SearchPath *search, const char *typed, const char *folder,
                         Lookup lookup);

// Adds every search name that the file at this absolute path has, or stands in for in a language.
// The file need not be there, nor be the one that wins.
void search_path_names_for(const SearchPath *search, const char *path, Strings *names);

// Takes either kind of name, and otherwise works as disk_read does.
wisp_status search_path_read(const SearchPath *search, const char *name, size_t max_size,
                             wisp_file *file);
// Logs a failure. The caller frees file->data.
bool search_path_load(const SearchPath *search, const char *name, size_t max_size, wisp_file *file,
                      Log *log);

// For a file that need not be there: it warns only if the file is there and cannot be read.
wisp_status search_path_load_optional(const SearchPath *search, const char *name, size_t max_size,
                                      wisp_file *file, Log *log);

// Adds the full names of what is in a folder ("" or "gfx/"); folders end in a slash.
void search_path_list(const SearchPath *search, const char *folder, Strings *names);

#endif
