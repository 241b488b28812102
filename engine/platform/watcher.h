// Reports the files that have changed, once their writer is done. All paths here are absolute.
//
// The system's watches stay with a folder when it is renamed, and end when it is deleted, but the
// caller is interested in whatever lies at a path. So the watcher keeps each path that it was asked
// for as a root, and regularly checks that the root still leads to the folder which it watches.
#ifndef ENGINE_PLATFORM_WATCHER_H
#define ENGINE_PLATFORM_WATCHER_H

#include "common/index.h"
#include "engine/base/log.h"
#include "engine/base/memory.h"
#include "engine/platform/folder_events.h"

typedef enum WatchKind {
    WATCH_FOLDER, // the files in a folder
    WATCH_TREE,   // the files in a folder and in all the folders below it
    WATCH_LINK,   // the file that a symbolic link leads to
} WatchKind;

typedef struct Watch {
    WatchId id;
    WatchKind kind;
    char *path;    // owned
    Hash identity; // of what the path led to when the watch began
} Watch;

typedef struct WatchRoot {
    WatchKind kind;
    char *path;    // owned
    Hash identity; // of what the path led to at the last check; zero if it needs a new watch
} WatchRoot;

typedef struct PendingChange {
    char *path; // owned
    double due; // the time at which it will have been left alone for long enough
} PendingChange;

// Its fields are private.
typedef struct Watcher {
    FolderEvents *events;   // owned; null if the system refused
    const char *open_fault; // the reason for that
    Log *log;
    bool has_warned;
    Strings ignored_folders;
    ARRAY(Watch) watches;
    ARRAY(WatchRoot) roots;
    Index roots_by_path;
    size_t next_root;  // where the next check of the roots begins
    double last_check; // the time of the last one
    ARRAY(PendingChange) changes;
    Index changes_by_path;
} Watcher;

// The log gets one warning if anything cannot be watched because of a limit.
Watcher watcher_create(Log *log);
// Accepts a zeroed watcher.
void watcher_destroy(Watcher *watcher);

// Keeps a folder out of the trees that are added later.
void watcher_ignore(Watcher *watcher, const char *folder);
// Watches everything below a folder, which need not exist yet, except hidden files and folders. It
// adds the paths of the files that are there now to `files`.
void watcher_add_tree(Watcher *watcher, const char *folder, Strings *files);
// Watches a file and the others in its folder. Neither the file nor the folder need exist yet.
void watcher_add_file(Watcher *watcher, const char *path);

// watcher_poll gives this path when events were lost, so that any file may have changed.
#define WATCHER_ANY_PATH "/"

// Adds the paths that were made, changed or removed, and have since been left alone. `now` is in
// seconds. With `takes_all` it also adds those whose writer may not be done. A path that ends in a
// slash is a folder that was removed or replaced, and stands for anything below it.
void watcher_poll(Watcher *watcher, double now, bool takes_all, Strings *paths);
// How many paths have changed and were not yet given out by the last poll.
static inline size_t watcher_count_unsettled(const Watcher *watcher) {
    return watcher->changes.count;
}

#endif
