// The files and folders that a load has asked for, so that it can be repeated when one changes.
// Names match in any letter case, with either slash, and with or without "./".
#ifndef SPRITES_LOAD_FILE_NAMES_H
#define SPRITES_LOAD_FILE_NAMES_H

#include "common/index.h"
#include "common/library_names.h"

// Picks the entries of a folder that concern a sprite. The entry of a subfolder ends in a slash.
typedef struct EntryFilter {
    bool (*accepts)(const char *entry, const char *argument);
    const char *argument; // may be null
} EntryFilter;

// A zeroed one is empty.
typedef struct FileNames {
    ARRAY(char *) list; // owned; the files, found or not, and the folders, which end in a slash
    Index index;        // of `list`
    Index ancestors;    // the folders that lead to any of those names
    ARRAY(EntryFilter) filters; // one for each listing of a folder; their arguments are owned
    Index filter_index;         // finds a folder's filters
} FileNames;

// Both return false if memory runs out.
bool file_names_add(FileNames *names, const char *file);
bool file_names_add_folder(FileNames *names, const char *folder, EntryFilter filter);

// Whether that very file was asked for.
bool file_names_contain(const FileNames *names, const char *file);
// Whether a change to this file or folder matters: it was asked for, it leads to something that
// was, or a listing would now pick it up.
bool file_names_depend_on(const FileNames *names, const char *changed);

// Leaves it empty.
void file_names_free(FileNames *names);

#endif
