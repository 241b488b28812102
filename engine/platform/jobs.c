#include "engine/platform/jobs.h"

#include "engine/base/memory.h"
#include "engine/platform/locks.h"

#include <SDL_cpuinfo.h>
#include <SDL_thread.h>
#include <assert.h>

// A queue may have two threads even on one core, so that a long load does not hold up a small one.
enum { FEWEST_THREADS = 2, MOST_THREADS = 16 };

typedef struct TaskQueue {
    Task *first, *last; // the tasks that have jobs which no thread has begun
    Condition has_work;
    SDL_Thread *threads[MOST_THREADS];
    uint32_t thread_count;
} TaskQueue;

// One or more calls of a job, each with its own index.
struct Task {
    wisp_job *job;
    void *data;
    uint32_t count, begun, ended;
    TaskQueue *queue;
    Task *previous, *next;
};

// The mutex guards the pool and every task in it.
static struct {
    Mutex mutex;
    Condition task_has_ended;
    TaskQueue queues[PRIORITY_COUNT];
    bool is_stopping;
} pool;

static _Thread_local ThreadPriority own_priority = PRIORITY_NORMAL;

static void unqueue(Task *task) {
    *(task->previous ? &task->previous->next : &task->queue->first) = task->next;
    *(task->next ? &task->next->previous : &task->queue->last) = task->previous;
}

// The caller holds the mutex, which is released while the job runs.
static void run_next_job(Task *task) {
    assert(task->begun < task->count);
    const uint32_t index = task->begun++;
    if (task->begun == task->count)
        unqueue(task);
    mutex_unlock(&pool.mutex);
    task->job(task->data, index);
    mutex_lock(&pool.mutex);
    if (++task->ended == task->count)
        condition_wake_all(&pool.task_has_ended);
}

static int serve_queue(void *data) {
    TaskQueue *queue = data;
    own_priority = (ThreadPriority)(queue - pool.queues);
    system_set_thread_priority(own_priority);
    mutex_lock(&pool.mutex);
    while (!pool.is_stopping) {
        if (queue->first)
            run_next_job(queue->first);
        else
            condition_wait(&queue->has_work, &pool.mutex);
    }
    mutex_unlock(&pool.mutex);
    return 0;
}

static void add_thread(TaskQueue *queue) {
    if ((int)queue->thread_count >= CLAMP(SDL_GetCPUCount(), FEWEST_THREADS, MOST_THREADS))
        return;
    SDL_Thread *thread = SDL_CreateThread(serve_queue, "wisp worker", queue);
    if (thread)
        queue->threads[queue->thread_count++] = thread;
}

// Queues the task and calls so many threads to it. False if the queue has no thread at all.
static bool enqueue(Task *task, uint32_t wanted_threads) {
    TaskQueue *queue = task->queue;
    mutex_lock(&pool.mutex);
    task->previous = queue->last;
    *(queue->last ? &queue->last->next : &queue->first) = task;
    queue->last = task;
    for (uint32_t i = 0; i < wanted_threads; i++) {
        add_thread(queue);
        condition_wake_one(&queue->has_work);
    }
    const bool has_threads = queue->thread_count > 0;
    mutex_unlock(&pool.mutex);
    return has_threads;
}

// The caller takes every job that no thread has begun, so it only ever waits for jobs that are
// running. That is why a job can itself wait for jobs without a deadlock.
static void complete(Task *task) {
    mutex_lock(&pool.mutex);
    while (task->begun < task->count)
        run_next_job(task);
    while (task->ended < task->count)
        condition_wait(&pool.task_has_ended, &pool.mutex);
    mutex_unlock(&pool.mutex);
}

void run_jobs(void *user, wisp_job *job, void *data, uint32_t count) {
    (void)user;
    if (count == 0)
        return;
    Task task = {.job = job, .data = data, .count = count, .queue = &pool.queues[own_priority]};
    enqueue(&task, MIN(count, (uint32_t)SDL_GetCPUCount()) - 1);
    complete(&task);
}

Task *task_start(ThreadPriority priority, wisp_job *job, void *data) {
    Task *task = must(malloc(sizeof *task));
    *task = (Task){.job = job, .data = data, .count = 1, .queue = &pool.queues[priority]};
    if (!enqueue(task, 1))
        complete(task);
    return task;
}

void task_finish(Task *task) {
    complete(task);
    free(task);
}

static void *start_host_job(void *user, wisp_job *job, void *data) {
    (void)user;
    return task_start(PRIORITY_LOW, job, data);
}

static void finish_host_job(void *user, void *ticket) {
    (void)user;
    task_finish(ticket);
}

void jobs_serve_host(wisp_host *host) {
    host->run_jobs = run_jobs;
    host->start_job = start_host_job;
    host->finish_job = finish_host_job;
}

void jobs_stop_threads(void) {
    mutex_lock(&pool.mutex);
    pool.is_stopping = true;
    for (TaskQueue *queue = pool.queues; queue < pool.queues + PRIORITY_COUNT; queue++) {
        assert(!queue->first);
        condition_wake_all(&queue->has_work);
        while (queue->thread_count > 0) {
            SDL_Thread *thread = queue->threads[--queue->thread_count];
            mutex_unlock(&pool.mutex);
            SDL_WaitThread(thread, NULL);
            mutex_lock(&pool.mutex);
        }
    }
    pool.is_stopping = false;
    mutex_unlock(&pool.mutex);
}
