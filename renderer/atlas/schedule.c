#include "renderer/atlas/schedule.h"

enum {
    // The most memory that jobs hold between them, unless one alone needs more.
    WINDOW_BYTES = 96 << 20,
    // A job of this size starts even so, so that a small sprite does not wait for a large refit.
    SMALL_JOB_BYTES = 1 << 20,
    // A decoder needs about this many times the memory of one image.
    DECODER_CANVASES = 4,
};

static TexelRequest request_for(const Atlas *atlas, uint32_t slot) {
    const BudgetEntry *wanted = &atlas->plan.entries.items[slot];
    const wisp_image_info *first = &wanted->sprite->images.items[0].info;
    const bool is_measurement = budget_needs_measurement(&atlas->plan, slot);
    return (TexelRequest){.slot = slot,
                          .texel_key = wanted->texel_key,
                          .is_measurement = is_measurement,
                          .rules = {wanted->quality, atlas->plan.page_side},
                          .bytes = is_measurement ? 0 : wanted->bytes,
                          .canvas_bytes = sizeof(Rgba) * first->width * first->height};
}

static uint64_t memory_needed(const TexelRequest *request) {
    return request->bytes + DECODER_CANVASES * request->canvas_bytes;
}

static bool has_room_for(const Atlas *atlas, const TexelRequest *request) {
    uint64_t bytes = memory_needed(request);
    for (size_t i = 0; i < atlas->job_count; i++) {
        const TexelJob *job = atlas->jobs[i];
        if (!job->was_offered) // this thread does one job at a time
            return false;
        bytes += memory_needed(&job->request);
    }
    return atlas->job_count == 0 ||
           (atlas->job_count < MAX_TEXEL_JOBS &&
            (bytes <= WINDOW_BYTES || memory_needed(request) <= SMALL_JOB_BYTES));
}

// A job that this frame can pay for stays on this thread, so that a small sprite shows at once.
static bool is_worth_offering(const Atlas *atlas, const TexelJob *job, UploadBudget upload_budget) {
    return atlas->is_at_once ? atlas->stale_count > 1 : texel_job_cost(job) > upload_budget;
}

// Returns false if there is no room for the sprite's job.
static bool start_job(Atlas *atlas, uint32_t slot, UploadBudget upload_budget) {
    const TexelRequest request = request_for(atlas, slot);
    if (!has_room_for(atlas, &request))
        return false;
    if (atlas_install_if_stored(atlas, slot))
        return true;
    TexelJob *job = texel_job_create(atlas->library, request);
    if (!job) {
        atlas_lack_memory(atlas, slot);
        atlas_follow_plan(atlas);
        return true;
    }
    atlas->jobs[atlas->job_count++] = atlas->entries.items[slot].job = job;
    if (is_worth_offering(atlas, job, upload_budget))
        texel_job_offer(job);
    return true;
}

static bool is_measuring(Atlas *atlas) {
    for (size_t i = 0; i < atlas->job_count; i++)
        if (atlas->jobs[i]->request.is_measurement)
            return true;
    return atlas_first_waiting(atlas, WAIT_MEASUREMENT, &(uint32_t){0});
}

// Any measurement may change the plan for the other sprites, so refits wait for all of them.
static void start_jobs(Atlas *atlas, UploadBudget upload_budget) {
    for (WaitReason reason = 0; reason < WAIT_REASON_COUNT; reason++) {
        if (reason == WAIT_REFIT && is_measuring(atlas))
            return;
        for (uint32_t slot; atlas_first_waiting(atlas, reason, &slot);)
            if (!start_job(atlas, slot, upload_budget))
                break;
    }
}

// Returns the oldest job once it has ended, so that the pages do not depend on the workers' timing.
// Until then this thread does the jobs that no worker has begun.
static TexelJob *await_oldest_job(Atlas *atlas, UploadBudget *upload_budget) {
    TexelJob *oldest = atlas->jobs[0];
    for (size_t i = 0; texel_job_continue(oldest, upload_budget) == UPLOAD_PAUSED; i++) {
        if (i == atlas->job_count)
            worker_task_await(&oldest->task);
        else if (texel_job_claim(atlas->jobs[i]))
            texel_job_continue(atlas->jobs[i], upload_budget);
    }
    return oldest;
}

// Returns null if none has ended.
static TexelJob *next_ended_job(Atlas *atlas, UploadBudget *upload_budget) {
    if (atlas->upload.job)
        return atlas->upload.job;
    if (atlas->is_at_once && atlas->job_count > 0)
        return await_oldest_job(atlas, upload_budget);
    for (size_t i = 0; i < atlas->job_count; i++)
        if (texel_job_continue(atlas->jobs[i], upload_budget) != UPLOAD_PAUSED)
            return atlas->jobs[i];
    return NULL;
}

// Returns false if the upload budget runs out.
static bool conclude_job(Atlas *atlas, TexelJob *job, UploadBudget *upload_budget) {
    const uint32_t slot = job->request.slot;
    if (job->request.is_measurement) { // one that has failed leaves the guess as it is
        budget_set_measurement(&atlas->plan, slot, job->halving_wins);
        atlas_end_job(atlas, slot, true);
        return true;
    }
    UploadStatus status = job->status;
    if (status == UPLOAD_DONE) {
        if (atlas->fit.repack.array)
            return false;
        atlas->upload.job = job;
        status = pending_upload_continue(&atlas->upload, &atlas->fit, upload_budget);
    }
    if (status == UPLOAD_FAILED || (status == UPLOAD_DONE && !atlas_install_if_stored(atlas, slot)))
        atlas_lack_memory(atlas, slot);
    return status != UPLOAD_PAUSED;
}

void schedule_run(Atlas *atlas, UploadBudget *upload_budget) {
    for (bool goes_on = true; goes_on;) {
        atlas_follow_plan(atlas);
        start_jobs(atlas, *upload_budget);
        TexelJob *job = next_ended_job(atlas, upload_budget);
        goes_on = job ? conclude_job(atlas, job, upload_budget)
                      : atlas->job_count == 0 && atlas->stale_count > 0;
    }
}
