#include "engine/platform/folder_events.h"

#include "engine/base/memory.h"

#include <errno.h>
#include <stdalign.h>
#include <sys/inotify.h>
#include <unistd.h>

enum {
    FOLDER_MASK = IN_CREATE | IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_DELETE | IN_MOVE,
    FILE_MASK = IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_DELETE_SELF | IN_MOVE_SELF,
};

struct FolderEvents {
    int inotify;
    size_t position, size; // the buffer's unread events lie between these
    alignas(struct inotify_event) char buffer[16384];
};

FolderEvents *folder_events_open(const char **fault) {
    const int inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (inotify < 0) {
        *fault = errno == EMFILE ? "too many inotify instances or files are open; close other "
                                   "programs, or raise fs.inotify.max_user_instances"
                                 : strerror(errno);
        return NULL;
    }
    FolderEvents *events = must(calloc(1, sizeof *events));
    events->inotify = inotify;
    return events;
}

void folder_events_close(FolderEvents *events) {
    if (events)
        close(events->inotify);
    free(events);
}

WatchId folder_events_add(FolderEvents *events, const char *path, bool is_folder,
                          const char **fault) {
    const int id = inotify_add_watch(events->inotify, path, is_folder ? FOLDER_MASK : FILE_MASK);
    if (id < 0 && errno == ENOSPC)
        *fault = "too many folders are being watched; raise fs.inotify.max_user_watches";
    else if (id < 0 && errno == ENOMEM)
        *fault = strerror(errno);
    return id < 0 ? NO_WATCH : id;
}

void folder_events_remove(FolderEvents *events, WatchId watch) {
    inotify_rm_watch(events->inotify, watch);
}

// The kernel queues each event before the call that caused it returns.
void folder_events_look(FolderEvents *events, bool waits) {
    (void)events, (void)waits;
}

static FileEventKind kind_of(uint32_t mask) {
    static const struct {
        uint32_t mask;
        FileEventKind kind;
    } KINDS[] = {
        {IN_Q_OVERFLOW, FILE_EVENT_OVERFLOW},
        {IN_IGNORED, FILE_EVENT_WATCH_ENDED},
        {IN_DELETE | IN_MOVED_FROM | IN_DELETE_SELF | IN_MOVE_SELF, FILE_EVENT_REMOVED},
        {IN_CREATE, FILE_EVENT_CREATED},
        {IN_MOVED_TO, FILE_EVENT_MOVED_IN},
        {IN_MODIFY, FILE_EVENT_WRITTEN},
    };
    for (size_t i = 0; i < COUNT_OF(KINDS); i++)
        if (mask & KINDS[i].mask)
            return KINDS[i].kind;
    return FILE_EVENT_FINISHED;
}

bool folder_events_next(FolderEvents *events, FileEvent *event) {
    if (events->position == events->size) {
        const ssize_t size = read(events->inotify, events->buffer, sizeof events->buffer);
        if (size <= 0)
            return false;
        events->position = 0;
        events->size = (size_t)size;
    }
    const struct inotify_event *raw = (const void *)(events->buffer + events->position);
    events->position += sizeof *raw + raw->len;
    *event = (FileEvent){.kind = kind_of(raw->mask),
                         .watch = raw->wd,
                         .name = raw->len > 0 ? raw->name : "",
                         .is_folder = raw->mask & IN_ISDIR};
    return true;
}
