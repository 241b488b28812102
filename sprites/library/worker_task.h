// One piece of work that is offered to the host's workers, and that the library's thread may still
// take for itself.
//
// There is no lock. Whichever thread claims a task runs it, and no other thread touches its data
// until the host's finish_job has returned. A task that was offered may not be freed until then.
#ifndef SPRITES_LIBRARY_WORKER_TASK_H
#define SPRITES_LIBRARY_WORKER_TASK_H

#include "sprites/data/cancel.h"

// Freeing a block of this size can take a good part of a frame.
enum { BYTES_WORTH_FREEING_ON_A_WORKER = 1 << 20 };

typedef struct WorkerTask {
    wisp_host host; // a copy without the callbacks that a worker may not use
    void (*run)(void *data);
    void *data;
    CancelFlag is_dropped; // asks `run` to end early
    atomic_bool is_claimed, worker_has_ended;
    void *ticket; // from the host's start_job; null if no worker has the task
} WorkerTask;

void worker_task_init(WorkerTask *task, const wisp_host *host, void (*run)(void *data), void *data);
// Returns false if the host has no worker for it.
bool worker_task_offer(WorkerTask *task);
// Keeps the workers from running the task. Returns false if it has been claimed already.
bool worker_task_claim(WorkerTask *task);
// Returns true if no worker has the task any more. It never waits.
bool worker_task_poll(WorkerTask *task);
// Waits for the worker that has the task, if one does.
void worker_task_await(WorkerTask *task);

#endif
