// The heavy work on one sprite: making its texels at some quality, or measuring which quality suits
// it. A job reads the sprite's images one at a time, so it needs memory only for its result and one
// image. It runs on one of the host's workers, or else a little at a time on the renderer's thread.
#ifndef RENDERER_ATLAS_TEXEL_JOB_H
#define RENDERER_ATLAS_TEXEL_JOB_H

#include "renderer/atlas/compare.h"
#include "renderer/atlas/texels.h"
#include "sprites/library/image_reader.h"
#include "sprites/library/worker_task.h"

typedef struct TexelRequest {
    uint32_t slot; // the sprite's, in the library
    Hash texel_key;
    bool is_measurement; // if so, `rules` is not used and `bytes` is 0
    LayoutRules rules;
    uint64_t bytes;        // the sprite's size under those rules
    uint64_t canvas_bytes; // the size of one of its untrimmed images
} TexelRequest;

// Where an image's LODs and their data begin. They end where the next image's begin.
typedef struct ImageStart {
    size_t lod, byte;
} ImageStart;

typedef struct TexelJob {
    TexelRequest request;
    ImageReader reader;
    WorkerTask task;
    struct TexelJob *next_retired;
    bool was_offered; // the host took it for a worker
    bool runs_here;   // the renderer's thread has claimed it

    // The result. Read it only once texel_job_continue has returned other than UPLOAD_PAUSED.
    UploadStatus status;
    uint32_t halving_wins; // of a measurement
    SpriteLods lods;
    const uint8_t *data; // that of each LOD in turn

    // The work in progress, which only the thread that runs the job touches.
    ImageStart *starts; // owned; one for each image, and one for the end
    bool *is_wanted;    // owned; the images that are still to be read, or null before the start
    size_t wanted_count;
    uint32_t image; // the next one to read, if the reader holds the pixels
    TexelMaker maker;
    QualityErrors errors;
    Hash cache_key;
    wisp_file cached; // holds `data` if that came from the cache
    uint8_t *made;    // owned; holds it otherwise
} TexelJob;

// Returns null if memory runs out.
TexelJob *texel_job_create(wisp_library *library, TexelRequest request);
// Returns about how much of an upload budget the job and its upload would take on this thread, or
// UNLIMITED_UPLOAD if it would have to decode.
UploadBudget texel_job_cost(const TexelJob *job);
// Hands the job to a worker, if the host has any.
void texel_job_offer(TexelJob *job);
// Takes the job for this thread. Returns false if a worker has begun it.
bool texel_job_claim(TexelJob *job);
// Does more of a job that no worker has, or asks whether the worker has ended it.
UploadStatus texel_job_continue(TexelJob *job, UploadBudget *upload_budget);

// Stops the job, and adds it to a list of those that wait to be freed. With `keeps_pixels`, the
// pixels that it took go back to the sprite for the next job.
void texel_job_retire(TexelJob *job, TexelJob **retired, wisp_library *library, bool keeps_pixels);
// Frees the jobs of that list that no worker has any more. With `waits`, it frees them all.
void texel_jobs_reap(TexelJob **retired, wisp_library *library, bool waits);

#endif
