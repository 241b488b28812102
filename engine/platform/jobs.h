#ifndef ENGINE_PLATFORM_JOBS_H
#define ENGINE_PLATFORM_JOBS_H

#include <wisp/core.h>

// wisp_host.run_jobs, on every core.
void run_jobs(void *user, wisp_job *job, void *data, uint32_t count);

// Threads that work through a queue in order, one for each core, behind the game's own threads in
// priority. They start as they are needed.
typedef struct Workers Workers;
typedef struct Task Task;

Workers *workers_create(void);
// Takes null. Finish every task first.
void workers_destroy(Workers *workers);

// Queues job(data, 0). Null, with nothing queued, if no thread can be started.
Task *workers_start(Workers *workers, wisp_job *job, void *data);
// Waits for the task, or runs it here if no worker has begun it, and frees it.
void workers_finish(Workers *workers, Task *task);

#endif
