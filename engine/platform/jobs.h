// The process's one thread pool. Any thread may use it, and so may a job.
//
// The pool has a queue for each priority, and up to one thread per core for each queue, because a
// thread cannot take back a priority that it has given up. Work in one queue therefore never waits
// for work in another. Threads start when they are first needed, and then stay.
#ifndef ENGINE_PLATFORM_JOBS_H
#define ENGINE_PLATFORM_JOBS_H

#include "engine/platform/system.h"

#include <wisp/core.h>

// Calls job(data, 0) to job(data, count - 1) on every core, at the calling thread's priority, and
// returns when all have ended. It ignores `user`, which lets it serve as wisp_host.run_jobs.
void run_jobs(void *user, wisp_job *job, void *data, uint32_t count);

typedef struct Task Task;

// Queues job(data, 0) and returns at once. Sprite loads use PRIORITY_LOW, so a long job should take
// another. If the system refuses to start any thread, the job runs within this call.
Task *task_start(ThreadPriority priority, wisp_job *job, void *data);
// Waits for the task, or runs it here if no thread has begun it, and then frees it.
void task_finish(Task *task);

// Sets the host's run_jobs, start_job and finish_job to use the pool.
void jobs_serve_host(wisp_host *host);

// Ends the pool's threads, once every task has been finished. Later work starts them again.
void jobs_stop_threads(void);

#endif
