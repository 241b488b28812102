// The watched files that exist. The watcher reports only that a path has changed, and this tells a
// new file from one that was saved again.
#ifndef ENGINE_LIVE_KNOWN_FILES_H
#define ENGINE_LIVE_KNOWN_FILES_H

#include "engine/base/index_list.h"

// A zeroed one is empty.
typedef struct KnownFiles {
    Strings paths;
    Index by_path;
} KnownFiles;

void known_files_add(KnownFiles *known, const char *path);
// Takes a batch of paths from the watcher, and adds those of the new files to `new_paths`.
void known_files_update(KnownFiles *known, const Strings *changed, Strings *new_paths);
void known_files_free(KnownFiles *known);

#endif
