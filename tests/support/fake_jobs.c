#include "tests/support/fake_jobs.h"

FakeJob jobs[1 << 16];
size_t job_count;

static void *start_job(void *user, wisp_job *job, void *data) {
    (void)user;
    require(job_count < COUNT_OF(jobs), "too many jobs");
    jobs[job_count] = (FakeJob){.run = job, .data = data};
    return &jobs[job_count++];
}

void run_job(FakeJob *job) {
    if (job->run)
        job->run(job->data, 0);
    job->run = NULL;
}

static void finish_job(void *user, void *ticket) {
    (void)user;
    FakeJob *job = ticket;
    assert_false(job->is_finished);
    run_job(job);
    job->is_finished = true;
}

void run_all_jobs(void) {
    for (size_t i = 0; i < job_count; i++)
        run_job(&jobs[i]);
}

wisp_host fake_jobs_host(void) {
    job_count = 0;
    return (wisp_host){
        .start_job = start_job, .finish_job = finish_job, .list_folder = fixture_list_folder};
}

void assert_all_jobs_finished(void) {
    for (size_t i = 0; i < job_count; i++)
        assert_true(jobs[i].is_finished);
}
