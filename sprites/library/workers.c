#include "sprites/library/workers.h"

#include "common/allocator.h"

#include <assert.h>

static void run_load(void *data) {
    BackgroundLoad *load = data;
    if (!load->task.is_dropped)
        load_job_read(&load->job, &load->task.host);
    if (!load->task.is_dropped)
        load_job_build(&load->job, &load->task.host);
    if (load->task.is_dropped)
        load_job_drop_result(&load->job);
}

bool workers_claim_and_run(BackgroundLoad *load) {
    const bool is_claimed = worker_task_claim(&load->task);
    if (is_claimed)
        run_load(load);
    return is_claimed;
}

BackgroundLoad *workers_add(wisp_library *library, const LoadJob *job, wisp_sprite owner) {
    BackgroundLoad *load = memory_zeroed(1, sizeof *load);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
    if (!load || !ARRAY_PUSH(library->loads, load)) {
        memory_free(load);
        return NULL;
    }
    load->job = *job;
    load->job.cancel = &load->task.is_dropped;
    load->owner = owner;
    worker_task_init(&load->task, &library->host, run_load, load);
    load->task.is_dropped = owner.id == 0;
    worker_task_offer(&load->task);
    return load;
}

static bool is_slow_to_free(const Sprite *sprite, const SpriteSource *source) {
    return (source && !source_is_shared(source) ? source->members.data.size : 0) +
               (sprite ? sprite_pixel_bytes(sprite) : 0) >=
           BYTES_WORTH_FREEING_ON_A_WORKER;
}

void workers_discard(wisp_library *library, Sprite *sprite, SpriteSource *source) {
    if (sprite && sprite->references > 1) {
        sprite_release(sprite);
        sprite = NULL;
    }
    // A load with no owner starts out dropped, so all that it does is free its result.
    LoadJob job = {.source = source, .sprite = sprite};
    BackgroundLoad *load = library->host.start_job && is_slow_to_free(sprite, source)
                               ? workers_add(library, &job, (wisp_sprite){0})
                               : NULL;
    if (!load)
        load_job_drop_result(&job);
    else if (!load->task.ticket)
        workers_claim_and_run(load);
}

void workers_discard_job(wisp_library *library, LoadJob *job) {
    workers_discard(library, job->sprite, job->source);
    workers_discard(library, job->earlier, NULL);
    job->sprite = job->earlier = NULL;
    job->source = NULL;
    load_job_free(job);
}

void workers_reap(wisp_library *library) {
    size_t kept = 0;
    for (size_t i = 0; i < library->loads.count; i++) { // discarding may lengthen the list
        BackgroundLoad *load = library->loads.items[i];
        if (load->owner.id || !worker_task_poll(&load->task)) {
            library->loads.items[kept++] = load;
            continue;
        }
        workers_discard_job(library, &load->job);
        while (load->changed.count > 0)
            memory_free(load->changed.items[--load->changed.count]);
        memory_free(load->changed.items);
        memory_free(load);
    }
    library->loads.count = kept;
}

void workers_drain(wisp_library *library) {
    while (library->loads.count > 0) { // discarding what one load leaves may start another
        for (size_t i = 0; i < library->loads.count; i++) {
            assert(library->loads.items[i]->owner.id == 0);
            worker_task_await(&library->loads.items[i]->task);
        }
        workers_reap(library);
    }
}
