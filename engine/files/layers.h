// The layers of the search path, and the changes that can be made to it.
//
// One thread changes a search path, and it may look at the layers at any time. Other threads do so
// only between layers_lock and layers_unlock, and a change waits until none is doing that.
#ifndef ENGINE_FILES_LAYERS_H
#define ENGINE_FILES_LAYERS_H

#include "engine/files/archive.h"

// One folder of loose files, or one archive.
typedef struct Layer {
    char *path; // owned; absolute
    // What stands in front of the search names of its files, such as "maps/" for the bundled maps.
    // For most layers it is "". The string must outlive the layer.
    const char *prefix;
    bool is_archive;
    Archive archive;
} Layer;

// A zeroed search path is empty.
typedef struct SearchPath {
    Layer *items; // a later layer wins over an earlier one
    size_t count, capacity;
    char language[32];
} SearchPath;

// Adds the folder's archives in the order of their names, and then its loose files. A folder with a
// prefix gives only loose files, and if its path is absolute it need not exist yet. Any other
// missing folder is ignored. A folder that is added again moves to the end.
void search_path_add(SearchPath *search, const char *folder, const char *prefix, Log *log);
// Opens the archives that are new or changed, and drops those that are gone. True if there were
// any.
bool search_path_rescan(SearchPath *search, Log *log);
// With "de", locale/de/NAME stands in for NAME; "" selects no language. False for anything but a
// short word of letters, digits, "-" and "_".
bool search_path_set_language(SearchPath *search, const char *language);
void search_path_free(SearchPath *search);

// No search path changes between these two calls, which may be nested.
void layers_lock(void);
void layers_unlock(void);

#endif
