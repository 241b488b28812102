#include "sprites/library/workers.h"

#include <assert.h>
#include <stdlib.h>

enum { BYTES_WORTH_FREEING_ON_A_WORKER = 1 << 20 };

bool workers_claim_and_run(BackgroundLoad *load) {
    if (atomic_exchange(&load->is_claimed, true))
        return false;
    if (!load->is_dropped)
        load_job_read(&load->job, &load->host);
    if (!load->is_dropped)
        load_job_build(&load->job, &load->host);
    if (load->is_dropped)
        load_job_drop_result(&load->job);
    return true;
}

static void run_on_worker(void *data, uint32_t index) {
    (void)index;
    BackgroundLoad *load = data;
    workers_claim_and_run(load);
    load->worker_has_ended = true;
}

void workers_await(const wisp_library *library, BackgroundLoad *load) {
    if (load->ticket)
        library->host.finish_job(library->host.user, load->ticket);
    load->ticket = NULL;
}

BackgroundLoad *workers_add(wisp_library *library, const LoadJob *job, wisp_sprite owner) {
    BackgroundLoad *load = calloc(1, sizeof *load);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
    if (!load || !ARRAY_PUSH(library->loads, load)) {
        free(load);
        return NULL;
    }
    load->job = *job;
    load->job.cancel = &load->is_dropped;
    load->host = library->host;
    load->host.log = NULL;
    load->host.run_jobs = NULL;
    load->owner = owner;
    load->is_dropped = owner.id == 0;
    if (library->host.start_job)
        load->ticket = library->host.start_job(library->host.user, run_on_worker, load);
    return load;
}

static bool is_slow_to_free(const Sprite *sprite, const SpriteSource *source) {
    return (source ? source->members.data.size : 0) + (sprite ? sprite_pixel_bytes(sprite) : 0) >=
           BYTES_WORTH_FREEING_ON_A_WORKER;
}

void workers_discard(wisp_library *library, Sprite *sprite, SpriteSource *source) {
    if (sprite && sprite->references > 1) { // the count is not atomic, so it must drop here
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
    else if (!load->ticket)
        workers_claim_and_run(load);
}

void workers_reap(wisp_library *library) {
    size_t kept = 0;
    for (size_t i = 0; i < library->loads.count; i++) { // discarding may lengthen the list
        BackgroundLoad *load = library->loads.items[i];
        if (load->owner.id || (load->ticket && !load->worker_has_ended)) {
            library->loads.items[kept++] = load;
            continue;
        }
        workers_await(library, load);
        workers_discard(library, load->job.sprite, load->job.source);
        load->job.sprite = NULL;
        load->job.source = NULL;
        load_job_free(&load->job);
        while (load->changed.count > 0)
            free(load->changed.items[--load->changed.count]);
        free(load->changed.items);
        free(load);
    }
    library->loads.count = kept;
}

void workers_drain(wisp_library *library) {
    while (library->loads.count > 0) { // discarding what one load leaves may start another
        for (size_t i = 0; i < library->loads.count; i++) {
            assert(library->loads.items[i]->owner.id == 0);
            workers_await(library, library->loads.items[i]);
        }
        workers_reap(library);
    }
}
