#include "engine/platform/jobs.h"

#include <SDL_atomic.h>
#include <SDL_cpuinfo.h>
#include <SDL_thread.h>

enum { MOST_HELPERS = 15 };

typedef struct Work {
    wisp_job *job;
    void *data;
    uint32_t count;
    SDL_atomic_t next;
} Work;

static int work_until_done(void *data) {
    Work *work = data;
    for (uint32_t index; (index = (uint32_t)SDL_AtomicAdd(&work->next, 1)) < work->count;)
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
