#include "sprites/library/worker_task.h"

void worker_task_init(WorkerTask *task, const wisp_host *host, void (*run)(void *data),
                      void *data) {
    *task = (WorkerTask){.host = *host, .run = run, .data = data};
    task->host.log = NULL;
    task->host.run_jobs = NULL;
}

bool worker_task_claim(WorkerTask *task) {
    return !atomic_exchange(&task->is_claimed, true);
}

static void run_on_worker(void *data, uint32_t index) {
    (void)index;
    WorkerTask *task = data;
    if (worker_task_claim(task))
        task->run(task->data);
    task->worker_has_ended = true;
}

bool worker_task_offer(WorkerTask *task) {
    if (task->host.start_job)
        task->ticket = task->host.start_job(task->host.user, run_on_worker, task);
    return task->ticket != NULL;
}

void worker_task_await(WorkerTask *task) {
    if (task->ticket)
        task->host.finish_job(task->host.user, task->ticket);
    task->ticket = NULL;
}

bool worker_task_poll(WorkerTask *task) {
    if (task->worker_has_ended)
        worker_task_await(task);
    return !task->ticket;
}
