// Finds changes by listing each watched folder again and again, and comparing. On Windows the
// system's own reports need a handle on every folder, which keeps users from renaming the folders
// above it, and they are unreliable on network drives and under Wine.
#include "engine/platform/folder_events.h"

#include "engine/platform/disk.h"
#include "engine/platform/locks.h"

#include <SDL_thread.h>
#include <SDL_timer.h>

// The pause after a round grows with the round's time, so that listing takes at most a tenth of a
// core however many files there are.
enum { SHORTEST_PAUSE_MS = 100, PAUSE_PER_ROUND = 9 };

typedef struct ListedEntry {
    char *name; // owned
    bool is_folder;
    Hash version; // a file's stamp, or a folder's identity
} ListedEntry;

// In the order of strcmp.
typedef ARRAY(ListedEntry) FolderSnapshot;

typedef struct PolledPath {
    WatchId id;
    char *path; // owned
    FileStatus status;
    FolderSnapshot entries;
} PolledPath;

// Each event owns its name.
typedef ARRAY(FileEvent) EventQueue;

struct FolderEvents {
    Mutex paths_lock; // guards the next two, and is held while one path is compared
    ARRAY(PolledPath) paths;
    WatchId next_id;

    Mutex found_lock; // is taken after paths_lock, so that a frame never waits for a listing
    EventQueue found;

    EventQueue taken; // those that folder_events_next is giving out
    size_t next_taken;

    SDL_Thread *thread;
    SDL_sem *stop;
};

static void add_entry(void *snapshot, const char *name, const FileStatus *status) {
    const bool is_folder = status->kind == FILE_FOLDER;
    MUST_PUSH(
        *(FolderSnapshot *)snapshot,
        (ListedEntry){string_copy(name), is_folder, is_folder ? status->identity : status->stamp});
}

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const ListedEntry *)a)->name, ((const ListedEntry *)b)->name);
}

// Free the snapshot even if this fails.
static bool take_snapshot(const char *folder, FolderSnapshot *snapshot) {
    const bool is_whole = native_list(folder, LIST_STAMPS, add_entry, snapshot);
    if (snapshot->count > 1)
        qsort(snapshot->items, snapshot->count, sizeof *snapshot->items, compare_entries);
    return is_whole;
}

static void snapshot_free(FolderSnapshot *snapshot) {
    for (size_t i = 0; i < snapshot->count; i++)
        free(snapshot->items[i].name);
    free(snapshot->items);
}

static void queue_free(EventQueue *queue) {
    for (size_t i = 0; i < queue->count; i++)
        free((char *)queue->items[i].name);
    free(queue->items);
}

// `entry` is null for the watched path itself.
static void report(FolderEvents *events, FileEventKind kind, WatchId id, const ListedEntry *entry) {
    const FileEvent event = {kind, id, string_copy(entry ? entry->name : ""),
                             entry && entry->is_folder};
    mutex_lock(&events->found_lock);
    MUST_PUSH(events->found, event);
    mutex_unlock(&events->found_lock);
}

static void report_differences(FolderEvents *events, const PolledPath *folder, FolderSnapshot now) {
    const FolderSnapshot before = folder->entries;
    for (size_t b = 0, n = 0; b < before.count || n < now.count;) {
        const int order = b == before.count ? 1
                          : n == now.count  ? -1
                                            : compare_entries(&before.items[b], &now.items[n]);
        const ListedEntry *old = order <= 0 ? &before.items[b++] : NULL;
        const ListedEntry *new = order >= 0 ? &now.items[n++] : NULL;
        if (old && new &&hash_equal(old->version, new->version))
            continue;
        if (old && (!new || old->is_folder))
            report(events, FILE_EVENT_REMOVED, folder->id, old);
        if (new)
            report(events, FILE_EVENT_CREATED, folder->id, new);
    }
}

static void forget_path(FolderEvents *events, size_t place) {
    free(events->paths.items[place].path);
    snapshot_free(&events->paths.items[place].entries);
    ARRAY_REMOVE(events->paths, place);
}

// A new folder may get the identity of a deleted one. Its parent must report it all the same.
static void outdate_in_parent(FolderEvents *events, const char *path) {
    char *parent = path_parent(path);
    for (size_t i = 0; i < events->paths.count; i++) {
        const PolledPath *folder = &events->paths.items[i];
        for (size_t k = 0; k < folder->entries.count && strcmp(folder->path, parent) == 0; k++)
            if (strcmp(folder->entries.items[k].name, text_base_name(path)) == 0)
                folder->entries.items[k].version = (Hash){0};
    }
    free(parent);
}

// Returns false if the watch has ended. A folder that cannot be listed is tried again next time.
static bool compare_path(FolderEvents *events, size_t place) {
    PolledPath *polled = &events->paths.items[place];
    const FileStatus status = disk_status(polled->path);
    if (status.kind != polled->status.kind ||
        !hash_equal(status.identity, polled->status.identity)) {
        report(events, FILE_EVENT_WATCH_ENDED, polled->id, NULL);
        outdate_in_parent(events, polled->path);
        forget_path(events, place);
        return false;
    }
    FolderSnapshot spare = {0};
    if (status.kind == FILE_FOLDER && take_snapshot(polled->path, &spare)) {
        report_differences(events, polled, spare);
        const FolderSnapshot now = spare;
        spare = polled->entries;
        polled->entries = now;
    } else if (status.kind != FILE_FOLDER && !hash_equal(status.stamp, polled->status.stamp)) {
        report(events, FILE_EVENT_WRITTEN, polled->id, NULL);
    }
    snapshot_free(&spare);
    polled->status = status;
    return true;
}

static void compare_all(FolderEvents *events) {
    bool has_more = true;
    for (size_t i = 0; has_more;) {
        mutex_lock(&events->paths_lock);
        has_more = i < events->paths.count;
        i += has_more && compare_path(events, i);
        mutex_unlock(&events->paths_lock);
    }
}

static int keep_comparing(void *data) {
    FolderEvents *events = data;
    for (uint32_t pause = 0; SDL_SemWaitTimeout(events->stop, pause) == SDL_MUTEX_TIMEDOUT;) {
        const uint32_t start = SDL_GetTicks();
        compare_all(events);
        const uint32_t spent = SDL_GetTicks() - start;
        pause = MAX(SHORTEST_PAUSE_MS, PAUSE_PER_ROUND * spent);
    }
    return 0;
}

FolderEvents *folder_events_open(const char **fault) {
    (void)fault;
    FolderEvents *events = must(calloc(1, sizeof *events));
    events->stop = must(SDL_CreateSemaphore(0));
    return events;
}

void folder_events_close(FolderEvents *events) {
    if (!events)
        return;
    SDL_SemPost(events->stop);
    SDL_WaitThread(events->thread, NULL);
    SDL_DestroySemaphore(events->stop);
    while (events->paths.count > 0)
        forget_path(events, events->paths.count - 1);
    free(events->paths.items);
    queue_free(&events->found);
    queue_free(&events->taken);
    mutex_free(&events->paths_lock);
    mutex_free(&events->found_lock);
    free(events);
}

WatchId folder_events_add(FolderEvents *events, const char *path, bool is_folder,
                          const char **fault) {
    (void)fault;
    const FileStatus status = disk_status(path);
    WatchId id = NO_WATCH;
    mutex_lock(&events->paths_lock);
    for (size_t i = 0; i < events->paths.count && id == NO_WATCH; i++)
        if (hash_equal(events->paths.items[i].status.identity, status.identity) &&
            disk_is_same(events->paths.items[i].path, path))
            id = events->paths.items[i].id;
    if (id == NO_WATCH && status.kind != FILE_MISSING) {
        PolledPath polled = {events->next_id++, string_copy(path), status, {0}};
        if (is_folder)
            take_snapshot(path, &polled.entries);
        MUST_PUSH(events->paths, polled);
        id = polled.id;
    }
    mutex_unlock(&events->paths_lock);
    return id;
}

void folder_events_remove(FolderEvents *events, WatchId watch) {
    mutex_lock(&events->paths_lock);
    for (size_t i = events->paths.count; i-- > 0;)
        if (events->paths.items[i].id == watch)
            forget_path(events, i);
    mutex_unlock(&events->paths_lock);
}

void folder_events_look(FolderEvents *events, bool waits) {
    if (waits)
        compare_all(events);
    else if (!events->thread)
        events->thread = must(SDL_CreateThread(keep_comparing, "wisp watcher", events));
}

bool folder_events_next(FolderEvents *events, FileEvent *event) {
    if (events->next_taken == events->taken.count) {
        queue_free(&events->taken);
        mutex_lock(&events->found_lock);
        events->taken = events->found;
        events->found = (EventQueue){0};
        mutex_unlock(&events->found_lock);
        events->next_taken = 0;
    }
    if (events->next_taken == events->taken.count)
        return false;
    *event = events->taken.items[events->next_taken++];
    return true;
}
