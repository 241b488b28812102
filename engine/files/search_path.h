// engine/files turns a file's name into its bytes, and keeps results on disk between runs.
//
//   name -> search_path.h: the language, then each layer from the last to the first (layers.h)
//        -> a loose file in any letter case (letter_case.h), or an entry of an archive (archive.h)
//
// folders.h lists folders over the same layers, and lets a name lead into an archive that need not
// be mounted, as gfx/mod.pk3/sprites/TROOA1.png does.
//
// A name is either a search name such as gfx/flame.gif, which cannot leave the search path, or an
// absolute path. Only search_path_locate makes the second kind, from what the user typed.
// The functions here work on any thread unless they say otherwise.
#ifndef ENGINE_FILES_SEARCH_PATH_H
#define ENGINE_FILES_SEARCH_PATH_H

#include "engine/files/layers.h"
#include "engine/files/search_name.h"

#define LOCALE_FOLDER "locale/"

// The search name as the winning file spells it, or null if there is none. The caller frees it.
char *search_path_find(const SearchPath *search, const char *name);

// The names that stand for a search name in the current language, the one that wins first. With
// de-AT they are locale/de-AT/NAME, locale/de/NAME and NAME. Call it with the layers locked.
Strings search_path_translations(const SearchPath *search, const char *name);
// The search name that an absolute path would have in this layer, or null if it is not in the
// layer's folder. The caller frees it.
char *name_in_layer(const Layer *layer, const char *path);
// The absolute path of a file or folder that the user typed, or null if nothing is there. The
// caller frees it.
char *typed_to_absolute(const char *typed);

// The next three functions use layers. Only the thread that changes those, or one that has
// locked them, may call these.

// Finds the file that a read of this search name would get, which may be a translation. Gives its
// search name, which the caller frees, and its layer. Both are null if there is no such file.
char *search_path_trace(const SearchPath *search, const char *name, const Layer **layer);
// The path on disk that a read of either kind of name would get, or null if no layer has the name.
// The caller frees it. For a file in an archive, nothing is at that path.
char *search_path_on_disk(const SearchPath *search, const char *name);
// One layer as a search path of its own. It borrows from `search` and must not be freed.
SearchPath search_path_layer(const SearchPath *search, size_t index);

// Where a typed name is looked for: on the search path, as a path on disk, or both in some order.
typedef enum Lookup { SEARCH_PATH_FIRST, DISK_FIRST, SEARCH_PATH_ONLY } Lookup;

// A name that begins with "./" means the disk, wherever the lookup allows that.
static inline bool lookup_is_disk_first(const char *typed, Lookup lookup) {
    return lookup == DISK_FIRST || (lookup == SEARCH_PATH_FIRST && strncmp(typed, "./", 2) == 0);
}

// The name to read when search_path_locate has found nothing. It is the typed name, made relative
// if the lookup allows no absolute path. The result points into `typed`.
static inline const char *lookup_name(const char *typed, Lookup lookup) {
    return lookup == SEARCH_PATH_ONLY ? path_without_root(typed) : typed;
}

// The name of the file that the user means, which is the same however they typed it, or null if
// there is no such file. The typed name is also tried with `folder`, such as "gfx/", in front. The
// caller frees the result.
char *search_path_locate(const SearchPath *search, const char *typed, const char *folder,
                         Lookup lookup);

// Adds every search name that the file at this absolute path has, or that it stands in for as a
// translation. The file need not exist, nor be the one that wins.
void search_path_names_for(const SearchPath *search, const char *path, Strings *names);

// Takes either kind of name, and otherwise works as disk_read does.
wisp_status search_path_read(const SearchPath *search, const char *name, size_t max_size,
                             wisp_file *file);
// Reads a file, and logs an error if it cannot. The caller frees file->data.
bool search_path_load(const SearchPath *search, const char *name, size_t max_size, wisp_file *file,
                      Log *log);
// Reads a file that need not exist. It warns only if the file exists and cannot be read.
wisp_status search_path_load_optional(const SearchPath *search, const char *name, size_t max_size,
                                      wisp_file *file, Log *log);

#endif
