#ifndef ENGINE_PLATFORM_JOBS_H
#define ENGINE_PLATFORM_JOBS_H

#include <wisp/core.h>

// wisp_host.run_jobs, on every core.
void run_jobs(void *user, wisp_job *job, void *data, uint32_t count);

#endif
