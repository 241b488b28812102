// Raw reports of changes to files: from inotify on Linux, and elsewhere from comparing listings.
// watcher.h makes sense of them.
#ifndef ENGINE_PLATFORM_FOLDER_EVENTS_H
#define ENGINE_PLATFORM_FOLDER_EVENTS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct FolderEvents FolderEvents;

// Names a watched file or folder. If that is renamed, its watch either follows it or ends.
typedef int32_t WatchId;
enum { NO_WATCH = -1 };

typedef enum FileEventKind {
    FILE_EVENT_CREATED,     // and its writer may not be done
    FILE_EVENT_MOVED_IN,    // from any other name
    FILE_EVENT_WRITTEN,     // and its writer may not be done
    FILE_EVENT_FINISHED,    // its writer closed it, or its attributes changed
    FILE_EVENT_REMOVED,     // deleted, or moved away
    FILE_EVENT_WATCH_ENDED, // the watched file or folder itself no longer exists
    FILE_EVENT_OVERFLOW,    // events of any watch have been lost
} FileEventKind;

typedef struct FileEvent {
    FileEventKind kind;
    WatchId watch;
    // The entry of the watched folder that it concerns, or "" for the watched file or folder
    // itself. It lasts until the next event is taken.
    const char *name;
    bool is_folder;
} FileEvent;

// Null, with the reason in `*fault`, if the system refuses.
FolderEvents *folder_events_open(const char **fault);
// Accepts null.
void folder_events_close(FolderEvents *events);

// Watches a folder's entries, or a file. Every path to one file or folder gives the same id. On
// failure it gives NO_WATCH, and sets `*fault` if the reason is a limit of the system's.
WatchId folder_events_add(FolderEvents *events, const char *path, bool is_folder,
                          const char **fault);
void folder_events_remove(FolderEvents *events, WatchId watch);

// Call this before taking events. With `waits`, every change so far is then among them. Without, a
// change may show a little later, and the call returns at once.
void folder_events_look(FolderEvents *events, bool waits);
// Takes the next event without waiting. False if there is none.
bool folder_events_next(FolderEvents *events, FileEvent *event);

#endif
