// Noticing that files change, through inotify, and waiting until their writer is done.
#ifndef ENGINE_PLATFORM_WATCHER_H
#define ENGINE_PLATFORM_WATCHER_H

#include "engine/base/index_list.h"
#include "engine/base/log.h"

typedef enum WatchKind {
    WATCH_FOLDER, // its files
    WATCH_TREE,   // those, and each folder in it
    WATCH_LINK,   // the file that a symbolic link leads to
} WatchKind;

typedef struct Watch {
    int id;
    WatchKind kind;
    char *path; // owned
} Watch;

typedef struct Change {
    char *path; // owned
    double due; // when it will have been left alone for long enough
} Change;

typedef struct Watcher {
    int inotify; // -1 if there is none to be had
    Log *log;
    bool has_complained;
    ARRAY(Watch) watches;
    ARRAY(Change) changes;
    Index changes_by_path;
    Strings ignored; // folders
    Strings missing; // folders of files that were added, and not there at the time
} Watcher;

Watcher watcher_create(Log *log);
void watcher_destroy(Watcher *watcher);

// Keeps a folder out of the trees that are added later.
void watcher_ignore(Watcher *watcher, const char *folder);

// Paths are absolute. This one adds those of the files that are there now to `files`. Hidden files
// and folders are left out.
void watcher_add_tree(Watcher *watcher, const char *folder, Strings *files);
// For a tree that may be made, or made again, later. Changes to its neighbours are reported too.
void watcher_await_tree(Watcher *watcher, const char *folder);
// Neither the file nor its folder need be there. Changes to its neighbours are reported too.
void watcher_add_file(Watcher *watcher, const char *path);

// What watcher_poll gives when events were lost, so that any file may have changed.
#define WATCHER_ANY_PATH "/"

// Adds the paths that were made, changed or removed and have since been left alone; with `is_last`,
// also those that have not. A path that ends in a slash stands for anything below it.
void watcher_poll(Watcher *watcher, double now, bool is_last, Strings *paths);

#endif
