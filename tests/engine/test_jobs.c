// The thread pool. A fault here shows as a wrong count or as a test that never ends.
#include "engine/platform/jobs.h"
#include "tests/support/check.h"

#include <SDL_timer.h>
#include <stdatomic.h>

// MOST_THREADS is the most that one of the pool's queues can have.
enum { MOST_THREADS = 16, JOB_COUNT = 40 };

static void count_call(void *counts, uint32_t index) {
    ((atomic_int *)counts)[index]++;
}

static void run_inner_jobs(void *counts, uint32_t index) {
    (void)index;
    run_jobs(NULL, count_call, counts, JOB_COUNT);
}

static void run_outer_jobs(void *counts, uint32_t index) {
    (void)index;
    run_jobs(NULL, run_inner_jobs, counts, JOB_COUNT);
}

TEST(each_job_runs_once_even_when_jobs_start_jobs) {
    atomic_int counts[JOB_COUNT] = {0};
    run_jobs(NULL, count_call, counts, 0);
    Task *tasks[2 * MOST_THREADS];
    for (size_t i = 0; i < COUNT_OF(tasks); i++)
        tasks[i] = task_start((ThreadPriority)(i % PRIORITY_COUNT), run_outer_jobs, counts);
    for (size_t i = COUNT_OF(tasks); i-- > 0;)
        task_finish(tasks[i]);
    for (size_t i = 0; i < JOB_COUNT; i++)
        assert_int_equal(counts[i], COUNT_OF(tasks) * JOB_COUNT);
    jobs_stop_threads();
}

static void count_new_thread(void *count, uint32_t index) {
    static _Thread_local bool is_counted;
    (void)index;
    *(atomic_int *)count += !is_counted;
    is_counted = true;
    SDL_Delay(1); // This gives the other threads a turn.
}

TEST(threads_are_kept_between_calls) {
    atomic_int thread_count = 0;
    for (int i = 0; i < 3 * MOST_THREADS; i++)
        run_jobs(NULL, count_new_thread, &thread_count, 4);
    assert_in_range(thread_count, 1, MOST_THREADS + 1);
    jobs_stop_threads();
}

static void wait_for_flag(void *flag, uint32_t index) {
    (void)index;
    while (*(atomic_int *)flag == 0)
        SDL_Delay(1);
}

// The flag is awaited before finish_job, which would run a queued load on this thread.
TEST(long_jobs_do_not_keep_a_load_waiting) {
    atomic_int loads = 0;
    Task *long_tasks[2 * MOST_THREADS];
    for (size_t i = 0; i < COUNT_OF(long_tasks); i++)
        long_tasks[i] = task_start(i % 2 ? PRIORITY_IDLE : PRIORITY_NORMAL, wait_for_flag, &loads);
    wisp_host host = {0};
    jobs_serve_host(&host);
    void *ticket = host.start_job(NULL, count_call, &loads);
    wait_for_flag(&loads, 0);
    host.finish_job(NULL, ticket);
    for (size_t i = 0; i < COUNT_OF(long_tasks); i++)
        task_finish(long_tasks[i]);
    assert_int_equal(loads, 1);
    jobs_stop_threads();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_job_runs_once_even_when_jobs_start_jobs),
        cmocka_unit_test(threads_are_kept_between_calls),
        cmocka_unit_test(long_jobs_do_not_keep_a_load_waiting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
