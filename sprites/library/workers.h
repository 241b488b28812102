// Runs load jobs on the host's workers. A load that is dropped stays in the library's list until
// its worker has ended.
#ifndef SPRITES_LIBRARY_WORKERS_H
#define SPRITES_LIBRARY_WORKERS_H

#include "sprites/library/library.h"
#include "sprites/library/worker_task.h"
#include "sprites/load/job.h"

struct BackgroundLoad {
    LoadJob job;
    WorkerTask task;
    // Only the library's thread uses the rest.
    wisp_sprite owner;     // null once the load is dropped or its result is installed
    ARRAY(char *) changed; // owned; the files that have changed since it was claimed
    bool needs_refresh;    // for LOAD_SETTING: the files are to be read again after it
};

// Adds a load to the library's list, and offers it to a worker. It takes ownership of the job's
// contents, unless memory runs out and it returns null.
BackgroundLoad *workers_add(wisp_library *library, const LoadJob *job, wisp_sprite owner);
// Runs the load on this thread. Returns false, at once, if it has been claimed already.
bool workers_claim_and_run(BackgroundLoad *load);

// Frees the loads that have no owner and whose workers have ended.
void workers_reap(wisp_library *library);
// Waits for every worker and frees every load. No load may still have an owner.
void workers_drain(wisp_library *library);

// Drops a reference to the sprite, and destroys the source. Either may be null. Freeing a large
// sprite can take longer than a frame, so that is left to a worker.
void workers_discard(wisp_library *library, Sprite *sprite, SpriteSource *source);
// Frees a job, and does the same with the sprites and the source in it.
void workers_discard_job(wisp_library *library, LoadJob *job);

#endif
