// A host whose jobs run only when a test says so, or when the library waits for them.
#ifndef TESTS_SUPPORT_FAKE_JOBS_H
#define TESTS_SUPPORT_FAKE_JOBS_H

#include "tests/support/fixture.h"

typedef struct FakeJob {
    wisp_job *run; // null once it has run
    void *data;
    bool is_finished;
} FakeJob;

// In the order in which they were started.
extern FakeJob jobs[];
extern size_t job_count;

// Forgets the earlier jobs, and returns the callbacks for fixture_restart.
wisp_host fake_jobs_host(void);
void run_job(FakeJob *job);
void run_all_jobs(void);
void assert_all_jobs_finished(void);

#endif
