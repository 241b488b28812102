// Locks that need no setting up: a zeroed one is ready, so it can be a static variable.
#ifndef ENGINE_PLATFORM_LOCKS_H
#define ENGINE_PLATFORM_LOCKS_H

#include <SDL_mutex.h>
#include <stdint.h>

typedef struct Mutex {
    SDL_mutex *_Atomic handle; // is made by the first lock
} Mutex;

void mutex_lock(Mutex *mutex);
void mutex_unlock(Mutex *mutex);
void mutex_free(Mutex *mutex);

// A condition variable. Its functions are called with its mutex locked.
typedef struct Condition {
    SDL_cond *handle; // is made by the first wait
} Condition;

void condition_wait(Condition *condition, Mutex *mutex);
void condition_wake_one(Condition *condition);
void condition_wake_all(Condition *condition);

// Admits any number of readers, or one writer. A writer that waits does not keep new readers out,
// so a reader may lock it again.
typedef struct ReadWriteLock {
    Mutex mutex; // is held for as long as a writer has the lock
    Condition has_no_readers;
    uint32_t reader_count;
} ReadWriteLock;

void read_lock(ReadWriteLock *lock);
void read_unlock(ReadWriteLock *lock);
void write_lock(ReadWriteLock *lock);
void write_unlock(ReadWriteLock *lock);

#endif
