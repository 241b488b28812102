// Runs load jobs on the host's workers.
//
// There is no lock. Whichever thread claims a load runs it, and no other thread touches its job
// until the host's finish_job has returned. A load that is dropped stays in the library's list
// until then.
#ifndef SPRITES_LIBRARY_WORKERS_H
#define SPRITES_LIBRARY_WORKERS_H

#include "sprites/library/library.h"
#include "sprites/load/job.h"

#include <stdatomic.h>

struct BackgroundLoad {
    LoadJob job;
    wisp_host host; // a copy without the callbacks that a worker may not use
    atomic_bool is_claimed, is_dropped, worker_has_ended;
    // Only the library's thread uses the rest.
    void *ticket;          // from the host's start_job; null if no worker has the load
    wisp_sprite owner;     // null once the load is dropped or its result is installed
    ARRAY(char *) changed; // owned; the files that have changed since it was claimed
};

// Adds a load to the library's list, and offers it to a worker. It takes ownership of the job's
// contents, unless memory runs out and it returns null.
BackgroundLoad *workers_add(wisp_library *library, const LoadJob *job, wisp_sprite owner);
// Runs the load on this thread. Returns false, at once, if it has been claimed already.
bool workers_claim_and_run(BackgroundLoad *load);
// Waits for the worker that has the load, if one does.
void workers_await(const wisp_library *library, BackgroundLoad *load);

// Frees the loads that have no owner and whose workers have ended.
void workers_reap(wisp_library *library);
// Waits for every worker and frees every load. No load may still have an owner.
void workers_drain(wisp_library *library);

// Drops a reference to the sprite, and destroys the source. Either may be null. Freeing a large
// sprite can take longer than a frame, so that is left to a worker.
void workers_discard(wisp_library *library, Sprite *sprite, SpriteSource *source);

#endif
