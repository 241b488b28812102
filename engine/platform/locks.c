#include "engine/platform/locks.h"

#include "engine/base/memory.h"

#include <assert.h>
#include <stdatomic.h>

void mutex_lock(Mutex *mutex) {
    if (!mutex->handle) {
        SDL_mutex *made = must(SDL_CreateMutex()), *none = NULL;
        if (!atomic_compare_exchange_strong(&mutex->handle, &none, made))
            SDL_DestroyMutex(made); // Another thread made one first.
    }
    SDL_LockMutex(mutex->handle);
}

void mutex_unlock(Mutex *mutex) {
    SDL_UnlockMutex(mutex->handle);
}

void mutex_free(Mutex *mutex) {
    SDL_DestroyMutex(atomic_exchange(&mutex->handle, NULL));
}

void condition_wait(Condition *condition, Mutex *mutex) {
    if (!condition->handle)
        condition->handle = must(SDL_CreateCond());
    SDL_CondWait(condition->handle, mutex->handle);
}

void condition_wake_one(Condition *condition) {
    if (condition->handle)
        SDL_CondSignal(condition->handle);
}

void condition_wake_all(Condition *condition) {
    if (condition->handle)
        SDL_CondBroadcast(condition->handle);
}

void read_lock(ReadWriteLock *lock) {
    mutex_lock(&lock->mutex);
    lock->reader_count++;
    mutex_unlock(&lock->mutex);
}

void read_unlock(ReadWriteLock *lock) {
    mutex_lock(&lock->mutex);
    assert(lock->reader_count > 0);
    if (--lock->reader_count == 0)
        condition_wake_all(&lock->has_no_readers);
    mutex_unlock(&lock->mutex);
}

void write_lock(ReadWriteLock *lock) {
    mutex_lock(&lock->mutex);
    while (lock->reader_count > 0)
        condition_wait(&lock->has_no_readers, &lock->mutex);
}

void write_unlock(ReadWriteLock *lock) {
    mutex_unlock(&lock->mutex);
}
