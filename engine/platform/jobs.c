#include "engine/platform/jobs.h"

#include "engine/base/memory.h"

#include <SDL_cpuinfo.h>
#include <SDL_mutex.h>
#include <SDL_thread.h>
#include <stdatomic.h>
#include <sys/resource.h>

enum { MOST_HELPERS = 15, MOST_WORKERS = 16 };

typedef struct Work {
    wisp_job *job;
    void *data;
    uint32_t count;
    _Atomic uint32_t next;
} Work;

static int work_until_done(void *data) {
    Work *work = data;
    for (uint32_t index; (index = work->next++) < work->count;)
        work->job(work->data, index);
    return 0;
}

// The caller works too, so all is done even if no thread can be started.
void run_jobs(void *user, wisp_job *job, void *data, uint32_t count) {
    (void)user;
    Work work = {.job = job, .data = data, .count = count};
    SDL_Thread *helpers[MOST_HELPERS];
    uint32_t started = 0;
    while (started < MOST_HELPERS && started + 1 < count && (int)started + 1 < SDL_GetCPUCount())
        helpers[started++] = SDL_CreateThread(work_until_done, "wisp job", &work);
    work_until_done(&work);
    while (started > 0)
        SDL_WaitThread(helpers[--started], NULL);
}

typedef enum Stage { STAGE_QUEUED, STAGE_RUNNING, STAGE_ENDED } Stage;

struct Task {
    wisp_job *job;
    void *data;
    Stage stage;
    Task *next; // in the queue
};

// The lock guards all that follows it, and the tasks.
struct Workers {
    SDL_cond *has_work, *has_ended;
    SDL_mutex *lock;
    Task *first, **end;
    SDL_Thread *threads[MOST_WORKERS];
    int thread_count;
    bool stopping;
};

Workers *workers_create(void) {
    Workers *workers = must(calloc(1, sizeof *workers));
    workers->has_work = must(SDL_CreateCond());
    workers->has_ended = must(SDL_CreateCond());
    workers->lock = must(SDL_CreateMutex());
    workers->end = &workers->first;
    return workers;
}

void workers_destroy(Workers *workers) {
    if (!workers)
        return;
    SDL_LockMutex(workers->lock);
    workers->stopping = true;
    SDL_CondBroadcast(workers->has_work);
    SDL_UnlockMutex(workers->lock);
    while (workers->thread_count > 0)
        SDL_WaitThread(workers->threads[--workers->thread_count], NULL);
    SDL_DestroyCond(workers->has_work);
    SDL_DestroyCond(workers->has_ended);
    SDL_DestroyMutex(workers->lock);
    free(workers);
}

// Call it with the lock held, which it lets go of while the job runs.
static void run_task(Workers *workers, Task *task) {
    Task **link = &workers->first;
    while (*link != task)
        link = &(*link)->next;
    *link = task->next;
    if (!task->next)
        workers->end = link;
    task->stage = STAGE_RUNNING;
    SDL_UnlockMutex(workers->lock);
    task->job(task->data, 0);
    SDL_LockMutex(workers->lock);
    task->stage = STAGE_ENDED;
}

// On Linux, SDL's low priority is the very lowest, at which a busy game would starve a load.
static void yield_to_the_game(void) {
#ifdef __linux__
    enum { NICENESS = 5 };
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS); // of this thread alone
#else
    SDL_SetThreadPriority(SDL_THREAD_PRIORITY_LOW);
#endif
}

static int serve(void *data) {
    Workers *workers = data;
    yield_to_the_game();
    SDL_LockMutex(workers->lock);
    while (!workers->stopping) {
        if (workers->first) {
            run_task(workers, workers->first);
            SDL_CondBroadcast(workers->has_ended);
        } else {
            SDL_CondWait(workers->has_work, workers->lock);
        }
    }
    SDL_UnlockMutex(workers->lock);
    return 0;
}

Task *workers_start(Workers *workers, wisp_job *job, void *data) {
    Task *task = NULL;
    SDL_LockMutex(workers->lock);
    // At least two, so that one long load does not hold up a small save.
    if (workers->thread_count < CLAMP(SDL_GetCPUCount(), 2, MOST_WORKERS)) {
        workers->threads[workers->thread_count] = SDL_CreateThread(serve, "wisp worker", workers);
        workers->thread_count += workers->threads[workers->thread_count] != NULL;
    }
    if (workers->thread_count > 0) {
        task = *workers->end = must(malloc(sizeof *task));
        *task = (Task){.job = job, .data = data};
        workers->end = &task->next;
    }
    SDL_UnlockMutex(workers->lock);
    SDL_CondSignal(workers->has_work);
    return task;
}

void workers_finish(Workers *workers, Task *task) {
    SDL_LockMutex(workers->lock);
    if (task->stage == STAGE_QUEUED)
        run_task(workers, task);
    while (task->stage != STAGE_ENDED)
        SDL_CondWait(workers->has_ended, workers->lock);
    SDL_UnlockMutex(workers->lock);
    free(task);
}
