#include "engine/platform/watcher.h"

#include "engine/platform/disk.h"

#include <errno.h>
#include <stdalign.h>
#include <sys/inotify.h>
#include <unistd.h>

// A file that has been closed or renamed is most likely done, though an editor may yet move another
// into its place. One that is still open gets longer, as more is likely to come.
static const double CLOSED_SECONDS = 0.04, OPEN_SECONDS = 0.3;

enum { MOST_WATCHES = 8192 };
enum {
    FOLDER_EVENTS = IN_CREATE | IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_DELETE | IN_MOVE,
    LINK_EVENTS = IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_DELETE_SELF | IN_MOVE_SELF,
};

static void complain(Watcher *watcher, const char *path, const char *cause) {
    if (!watcher->has_complained)
        log_warning(watcher->log, "%s: changes here will go unnoticed: %s", path, cause);
    watcher->has_complained = true;
}

Watcher watcher_create(Log *log) {
    return (Watcher){.inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC), .log = log};
}

void watcher_destroy(Watcher *watcher) {
    if (watcher->log && watcher->inotify >= 0)
        close(watcher->inotify);
    for (size_t i = 0; i < watcher->watches.count; i++)
        free(watcher->watches.items[i].path);
    for (size_t i = 0; i < watcher->changes.count; i++)
        free(watcher->changes.items[i].path);
    free(watcher->watches.items);
    free(watcher->changes.items);
    index_free(&watcher->changes_by_path);
    strings_free(&watcher->ignored);
    strings_free(&watcher->missing);
}

// Or is that folder itself.
static bool is_within(const char *path, const char *folder) {
    const size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

// One folder can have several paths, and so several watches with one id. False if there is nothing
// new to watch, which includes a link that leads back up the tree.
static bool add_watch(Watcher *watcher, const char *path, WatchKind kind) {
    const bool has_room = watcher->inotify >= 0 && watcher->watches.count < MOST_WATCHES;
    const int id = has_room ? inotify_add_watch(watcher->inotify, path,
                                                kind == WATCH_LINK ? LINK_EVENTS : FOLDER_EVENTS)
                            : -1;
    if (id < 0 && (!has_room || errno == ENOSPC))
        complain(watcher, path, "too many folders are being watched");
    for (size_t i = 0; id >= 0 && i < watcher->watches.count; i++) {
        Watch *watch = &watcher->watches.items[i];
        if (watch->id != id || !is_within(path, watch->path))
            continue;
        const bool grows =
            kind == WATCH_TREE && watch->kind != kind && strcmp(path, watch->path) == 0;
        watch->kind = grows ? kind : watch->kind;
        return grows;
    }
    if (id >= 0)
        MUST_PUSH(watcher->watches, (Watch){id, kind, string_copy(path)});
    return id >= 0;
}

static void watch_if_link(Watcher *watcher, const char *path) {
    if (disk_is_link(path) && disk_is_file(path))
        add_watch(watcher, path, WATCH_LINK);
}

// The watch comes before the listing, so that no file falls between the two.
void watcher_add_tree(Watcher *watcher, const char *folder, Strings *files) {
    for (size_t i = 0; i < watcher->ignored.count; i++)
        if (strcmp(folder, watcher->ignored.items[i]) == 0)
            return;
    if (!add_watch(watcher, folder, WATCH_TREE))
        return;
    Strings names = disk_list(folder);
    for (size_t i = 0; i < names.count; i++) {
        char *path = string_format("%s/%s", folder, names.items[i]);
        if (disk_is_folder(path)) {
            watcher_add_tree(watcher, path, files);
            free(path);
        } else {
            watch_if_link(watcher, path);
            MUST_PUSH(*files, path);
        }
    }
    strings_free(&names);
}

void watcher_ignore(Watcher *watcher, const char *folder) {
    MUST_PUSH(watcher->ignored, string_copy(folder));
}

static bool leads_to_missing(const Watcher *watcher, const char *folder) {
    for (size_t i = 0; i < watcher->missing.count; i++)
        if (is_within(watcher->missing.items[i], folder))
            return true;
    return false;
}

// For a folder that is not there, the nearest one above it is watched.
void watcher_add_file(Watcher *watcher, const char *path) {
    char *folder = string_prefix(path, (size_t)(strrchr(path, '/') - path));
    while (*folder && !disk_is_folder(folder)) {
        if (!leads_to_missing(watcher, folder))
            MUST_PUSH(watcher->missing, string_copy(folder));
        *strrchr(folder, '/') = '\0';
    }
    add_watch(watcher, folder, WATCH_FOLDER);
    watch_if_link(watcher, path);
    free(folder);
}

void watcher_await_tree(Watcher *watcher, const char *folder) {
    MUST_PUSH(watcher->missing, string_copy(folder));
    watcher_add_file(watcher, folder);
}

static void note_change(Watcher *watcher, const char *path, double due) {
    const Hash key = hash_text((Hash){0}, path);
    const size_t place = index_find(&watcher->changes_by_path, key);
    if (place != INDEX_NONE) {
        watcher->changes.items[place].due = due;
        return;
    }
    MUST_PUSH(watcher->changes, (Change){string_copy(path), due});
    MUST(index_push(&watcher->changes_by_path, key));
}

static void forget_watch(Watcher *watcher, size_t index) {
    const Watch gone = watcher->watches.items[index];
    ARRAY_REMOVE(watcher->watches, index);
    bool is_shared = false;
    for (size_t i = 0; i < watcher->watches.count; i++)
        is_shared |= watcher->watches.items[i].id == gone.id;
    if (!is_shared)
        inotify_rm_watch(watcher->inotify, gone.id);
    free(gone.path);
}

// True if there were any.
static bool forget_watches_within(Watcher *watcher, const char *folder) {
    const size_t before = watcher->watches.count;
    for (size_t i = before; i-- > 0;)
        if (is_within(watcher->watches.items[i].path, folder))
            forget_watch(watcher, i);
    return watcher->watches.count < before;
}

// What is already in a new folder was never announced.
static void enter_folder(Watcher *watcher, const char *folder, double now) {
    Strings files = {0};
    watcher_add_tree(watcher, folder, &files);
    for (size_t i = 0; i < files.count; i++)
        note_change(watcher, files.items[i], now + CLOSED_SECONDS);
    strings_free(&files);
}

static void on_entry(Watcher *watcher, const char *path, WatchKind kind, uint32_t mask,
                     double now) {
    if (mask & (IN_DELETE | IN_MOVED_FROM) && forget_watches_within(watcher, path)) {
        char *below = string_format("%s/", path);
        note_change(watcher, below, now + CLOSED_SECONDS);
        free(below);
    }
    if (mask & (IN_CREATE | IN_MOVED_TO) &&
        (kind == WATCH_TREE || leads_to_missing(watcher, path)) && disk_is_folder(path))
        enter_folder(watcher, path, now);
    else if (!(mask & IN_ISDIR))
        note_change(watcher, path,
                    now + (mask & (IN_CREATE | IN_MODIFY) ? OPEN_SECONDS : CLOSED_SECONDS));
}

// Events have been lost, so folders may have been missed as well.
static void on_overflow(Watcher *watcher, double now) {
    Strings roots = {0};
    for (size_t i = 0; i < watcher->watches.count; i++)
        if (watcher->watches.items[i].kind == WATCH_TREE)
            MUST_PUSH(roots, string_copy(watcher->watches.items[i].path));
    for (size_t i = 0; i < watcher->watches.count; i++)
        if (watcher->watches.items[i].kind == WATCH_TREE)
            watcher->watches.items[i].kind = WATCH_FOLDER;
    for (size_t i = 0; i < roots.count; i++)
        enter_folder(watcher, roots.items[i], now);
    strings_free(&roots);
    note_change(watcher, WATCHER_ANY_PATH, now + CLOSED_SECONDS);
}

static void on_event(Watcher *watcher, const struct inotify_event *event, double now) {
    if (event->mask & IN_Q_OVERFLOW)
        on_overflow(watcher, now);
    for (size_t i = watcher->watches.count; i-- > 0;) {
        if (i >= watcher->watches.count || watcher->watches.items[i].id != event->wd)
            continue;
        const Watch watch = watcher->watches.items[i];
        if (watch.kind == WATCH_LINK) {
            note_change(watcher, watch.path,
                        now + (event->mask & IN_MODIFY ? OPEN_SECONDS : CLOSED_SECONDS));
        } else if (event->len > 0 && event->name[0] != '.') {
            char *path = string_format("%s/%s", watch.path, event->name);
            on_entry(watcher, path, watch.kind, event->mask, now);
            free(path);
        } else if (event->mask & IN_IGNORED) { // the folder itself is gone
            char *below = string_format("%s/", watch.path);
            note_change(watcher, below, now + CLOSED_SECONDS);
            free(below);
        }
        if (event->mask & IN_IGNORED)
            forget_watch(watcher, i);
    }
}

void watcher_poll(Watcher *watcher, double now, bool is_last, Strings *paths) {
    alignas(struct inotify_event) char events[16384];
    for (ssize_t size; (size = read(watcher->inotify, events, sizeof events)) > 0;) {
        for (const char *next = events; next < events + size;) {
            const struct inotify_event *event = (const void *)next;
            on_event(watcher, event, now);
            next += sizeof *event + event->len;
        }
    }
    const size_t count = watcher->changes.count; // those that wait on keep their order
    watcher->changes.count = 0;
    index_free(&watcher->changes_by_path);
    for (size_t i = 0; i < count; i++) {
        const Change change = watcher->changes.items[i];
        if (is_last || change.due <= now) {
            watch_if_link(watcher, change.path); // it may lead to another file now
            MUST_PUSH(*paths, change.path);
        } else {
            note_change(watcher, change.path, change.due);
            free(change.path);
        }
    }
}
