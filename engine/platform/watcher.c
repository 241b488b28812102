#include "engine/platform/watcher.h"

#include "engine/platform/disk.h"

#include <math.h>

// A file that has been closed or renamed is most likely done, though an editor may yet move another
// into its place. One that is still open gets longer, as more is likely to come.
static const double CLOSED_SECONDS = 0.04, OPEN_SECONDS = 0.3;

// Each root costs a system call to check, so thousands of them are spread over several checks.
static const double CHECK_SECONDS = 0.1;
enum { ROOTS_PER_CHECK = 64 };

enum { MOST_WATCHES = 8192 };

Watcher watcher_create(Log *log) {
    Watcher watcher = {.log = log};
    watcher.events = folder_events_open(&watcher.open_fault);
    return watcher;
}

static void close_all_watches(Watcher *watcher) {
    folder_events_close(watcher->events);
    while (watcher->watches.count > 0)
        free(watcher->watches.items[--watcher->watches.count].path);
}

void watcher_destroy(Watcher *watcher) {
    close_all_watches(watcher);
    for (size_t i = 0; i < watcher->roots.count; i++)
        free(watcher->roots.items[i].path);
    for (size_t i = 0; i < watcher->changes.count; i++)
        free(watcher->changes.items[i].path);
    free(watcher->watches.items);
    free(watcher->roots.items);
    free(watcher->changes.items);
    index_free(&watcher->roots_by_path);
    index_free(&watcher->changes_by_path);
    strings_free(&watcher->ignored_folders);
}

static Hash path_key(const char *path) {
    return hash_text((Hash){0}, path);
}

// True if the path is the folder itself or lies below it.
static bool is_within(const char *path, const char *folder) {
    const size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

static WatchId start_watch(Watcher *watcher, const char *path, WatchKind kind) {
    const char *fault = NULL;
    WatchId id = NO_WATCH;
    if (!watcher->events)
        fault = watcher->open_fault;
    else if (watcher->watches.count == MOST_WATCHES)
        fault = "too many folders are being watched; the limit is 8192";
    else
        id = folder_events_add(watcher->events, path, kind != WATCH_LINK, &fault);
    if (fault && !watcher->has_warned)
        log_warning(watcher->log, "%s: changes here will go unnoticed: %s", path, fault);
    watcher->has_warned |= fault != NULL;
    return id;
}

// One folder can have several paths, and so several watches with one id. False if there is nothing
// new to watch, as is the case for a link that leads back up the tree.
static bool add_watch(Watcher *watcher, const char *path, WatchKind kind) {
    const FileStatus status = disk_status(path);
    if (status.kind != (kind == WATCH_LINK ? FILE_PLAIN : FILE_FOLDER))
        return false;
    const WatchId id = start_watch(watcher, path, kind);
    if (id == NO_WATCH)
        return false;
    for (size_t i = 0; i < watcher->watches.count; i++) {
        Watch *watch = &watcher->watches.items[i];
        if (watch->id != id || !is_within(path, watch->path))
            continue;
        const bool becomes_tree =
            kind == WATCH_TREE && watch->kind != kind && strcmp(path, watch->path) == 0;
        watch->kind = becomes_tree ? kind : watch->kind;
        return becomes_tree;
    }
    MUST_PUSH(watcher->watches, (Watch){id, kind, string_copy(path), status.identity});
    return true;
}

// The caller starts the watch. False if the root was there already.
static bool add_root(Watcher *watcher, const char *path, WatchKind kind) {
    Index *index = &watcher->roots_by_path;
    for (size_t i = index_find(index, path_key(path)); i != INDEX_NONE;
         i = index_find_next(index, i))
        if (watcher->roots.items[i].kind == kind)
            return false;
    MUST_PUSH(watcher->roots, (WatchRoot){kind, string_copy(path), disk_status(path).identity});
    MUST(index_push(index, path_key(path)));
    return true;
}

// No event in a link's folder tells of a change to its target, so each link is a root. A link that
// leads nowhere may later lead to either a file or a folder.
static void follow_if_link(Watcher *watcher, const char *path, WatchKind folder_kind) {
    if (!disk_is_link(path))
        return;
    const FileKind target = disk_status(path).kind;
    if (target != FILE_PLAIN && folder_kind == WATCH_TREE)
        add_root(watcher, path, WATCH_TREE);
    if (target != FILE_FOLDER)
        add_root(watcher, path, WATCH_LINK);
    add_watch(watcher, path, WATCH_LINK);
}

// Adds the folder's files to `files`, unless it was being watched already. The watch comes before
// the listing, so that no file is missed between the two.
static void watch_folder(Watcher *watcher, const char *folder, WatchKind kind, Strings *files) {
    for (size_t i = 0; kind == WATCH_TREE && i < watcher->ignored_folders.count; i++)
        if (strcmp(folder, watcher->ignored_folders.items[i]) == 0)
            return;
    if (!add_watch(watcher, folder, kind))
        return;
    Strings names = disk_list(folder);
    for (size_t i = 0; i < names.count; i++) {
        char *path = path_join(folder, names.items[i]);
        if (kind == WATCH_TREE)
            follow_if_link(watcher, path, kind);
        if (!disk_is_folder(path))
            MUST_PUSH(*files, string_copy(path));
        else if (kind == WATCH_TREE)
            watch_folder(watcher, path, kind, files);
        free(path);
    }
    strings_free(&names);
}

void watcher_ignore(Watcher *watcher, const char *folder) {
    MUST_PUSH(watcher->ignored_folders, string_copy(folder));
}

void watcher_add_tree(Watcher *watcher, const char *folder, Strings *files) {
    add_root(watcher, folder, WATCH_TREE);
    watch_folder(watcher, folder, WATCH_TREE, files);
}

void watcher_add_file(Watcher *watcher, const char *path) {
    char *folder = path_parent(path);
    if (add_root(watcher, folder, WATCH_FOLDER))
        add_watch(watcher, folder, WATCH_FOLDER);
    follow_if_link(watcher, path, WATCH_FOLDER);
    free(folder);
}

static void note_change(Watcher *watcher, const char *path, double due) {
    const size_t place = index_find(&watcher->changes_by_path, path_key(path));
    if (place != INDEX_NONE) {
        watcher->changes.items[place].due = due;
        return;
    }
    MUST_PUSH(watcher->changes, (PendingChange){string_copy(path), due});
    MUST(index_push(&watcher->changes_by_path, path_key(path)));
}

// No event tells of the files that a folder already holds when its watch begins.
static void watch_new_folder(Watcher *watcher, const char *folder, WatchKind kind, double now) {
    Strings files = {0};
    watch_folder(watcher, folder, kind, &files);
    for (size_t i = 0; i < files.count; i++)
        note_change(watcher, files.items[i], now + CLOSED_SECONDS);
    strings_free(&files);
}

// Ends a watch whose file or folder has left its path, and reports that path. A new folder may get
// the identity of a deleted one, so the roots at this path are marked as needing a watch.
static void end_watch(Watcher *watcher, size_t place, double now) {
    const Watch ended = watcher->watches.items[place];
    ARRAY_REMOVE(watcher->watches, place);
    bool is_shared = false;
    for (size_t i = 0; i < watcher->watches.count; i++)
        is_shared |= watcher->watches.items[i].id == ended.id;
    if (!is_shared)
        folder_events_remove(watcher->events, ended.id);
    const Index *index = &watcher->roots_by_path;
    for (size_t i = index_find(index, path_key(ended.path)); i != INDEX_NONE;
         i = index_find_next(index, i))
        watcher->roots.items[i].identity = (Hash){0};
    char *path = ended.kind == WATCH_LINK ? string_copy(ended.path) : path_join(ended.path, "");
    note_change(watcher, path, now + CLOSED_SECONDS);
    free(path);
    free(ended.path);
}

// Ends the watches at or below the path that no longer watch what their own paths lead to.
static void end_stale_watches(Watcher *watcher, const char *path, double now) {
    for (size_t i = watcher->watches.count; i-- > 0;) {
        const Watch *watch = &watcher->watches.items[i];
        if (is_within(watch->path, path) &&
            !hash_equal(watch->identity, disk_status(watch->path).identity))
            end_watch(watcher, i, now);
    }
}

static void check_root(Watcher *watcher, size_t place, double now) {
    const WatchRoot root = watcher->roots.items[place]; // The array may grow below.
    const Hash identity = disk_status(root.path).identity;
    if (hash_equal(identity, root.identity))
        return;
    end_stale_watches(watcher, root.path, now);
    watcher->roots.items[place].identity = identity;
    if (root.kind != WATCH_LINK)
        watch_new_folder(watcher, root.path, root.kind, now);
    else if (add_watch(watcher, root.path, WATCH_LINK))
        note_change(watcher, root.path, now + CLOSED_SECONDS);
}

static void check_roots(Watcher *watcher, size_t max, double now) {
    const size_t count = watcher->roots.count;
    for (size_t i = 0; i < MIN(count, max); i++) {
        check_root(watcher, watcher->next_root, now);
        watcher->next_root = (watcher->next_root + 1) % count;
    }
    watcher->last_check = now;
}

// Lost events may have told of new or deleted folders, so every watch is made again.
static void restart(Watcher *watcher, double now) {
    close_all_watches(watcher);
    watcher->events = folder_events_open(&watcher->open_fault);
    for (size_t i = 0; i < watcher->roots.count; i++)
        watcher->roots.items[i].identity = (Hash){0};
    watcher->next_root = 0;
    check_roots(watcher, SIZE_MAX, now);
    note_change(watcher, WATCHER_ANY_PATH, now + CLOSED_SECONDS);
}

static double due_time(const FileEvent *event, double now) {
    const bool may_be_open = event->kind == FILE_EVENT_CREATED || event->kind == FILE_EVENT_WRITTEN;
    return now + (may_be_open ? OPEN_SECONDS : CLOSED_SECONDS);
}

// Handles an event about an entry of a watched folder.
static void on_entry(Watcher *watcher, Watch folder, const FileEvent *event, double now) {
    char *path = path_join(folder.path, event->name);
    const bool is_new = event->kind == FILE_EVENT_CREATED || event->kind == FILE_EVENT_MOVED_IN;
    if (is_new || event->kind == FILE_EVENT_REMOVED)
        end_stale_watches(watcher, path, now);
    if (is_new)
        follow_if_link(watcher, path, folder.kind);
    if (is_new && folder.kind == WATCH_TREE && disk_is_folder(path))
        watch_new_folder(watcher, path, WATCH_TREE, now);
    else if (!event->is_folder)
        note_change(watcher, path, due_time(event, now));
    free(path);
}

// Handling the event for one watch may add or end others, so the count is looked at each time.
static void on_event(Watcher *watcher, const FileEvent *event, double now) {
    for (size_t i = watcher->watches.count; i-- > 0;) {
        if (i >= watcher->watches.count || watcher->watches.items[i].id != event->watch)
            continue;
        const Watch watch = watcher->watches.items[i];
        if (event->kind == FILE_EVENT_WATCH_ENDED)
            end_watch(watcher, i, now);
        else if (watch.kind == WATCH_LINK)
            note_change(watcher, watch.path, due_time(event, now));
        else if (event->name[0] != '\0' && event->name[0] != '.')
            on_entry(watcher, watch, event, now);
    }
}

void watcher_poll(Watcher *watcher, double now, bool takes_all, Strings *paths) {
    if (watcher->events)
        folder_events_look(watcher->events, takes_all);
    for (FileEvent event; watcher->events && folder_events_next(watcher->events, &event);) {
        if (event.kind == FILE_EVENT_OVERFLOW)
            restart(watcher, now);
        else
            on_event(watcher, &event, now);
    }
    if (takes_all || fabs(now - watcher->last_check) >= CHECK_SECONDS)
        check_roots(watcher, takes_all ? SIZE_MAX : ROOTS_PER_CHECK, now);

    // The changes that are not due yet are noted again, in place and in the same order.
    const size_t count = watcher->changes.count;
    watcher->changes.count = 0;
    index_free(&watcher->changes_by_path);
    for (size_t i = 0; i < count; i++) {
        const PendingChange change = watcher->changes.items[i];
        if (takes_all || change.due <= now) {
            follow_if_link(watcher, change.path, WATCH_FOLDER); // It may have a new target.
            MUST_PUSH(*paths, change.path);
        } else {
            note_change(watcher, change.path, change.due);
            free(change.path);
        }
    }
}
