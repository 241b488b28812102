// A sprite can become any number of quads, so a job cannot know where its output belongs. Each job
// fills a list of its own, and a second round of jobs copies the lists into place.
#include "renderer/front/quad_jobs.h"

// Building fewer sprites than this takes no longer than waking a thread.
enum { MIN_SPRITES_PER_JOB = 8192 };

typedef struct SplitBatch {
    JobLists *job_lists;
    QuadList *list;
    const SceneInput *input;
    const SortItem *order;
    size_t count;
    uint32_t part_count;
    bool has_shadows;
    bool built[MAX_JOBS];
    size_t starts[MAX_JOBS]; // the index of each job's first quad in the whole batch
} SplitBatch;

void job_lists_free(JobLists *job_lists) {
    for (int i = 0; i < MAX_JOBS; i++)
        quad_list_free(&job_lists->lists[i]);
}

static void build_part(void *data, uint32_t index) {
    SplitBatch *split = data;
    QuadList part =
        // The job works on a local copy, so that it shares no cache line with another job.
        split->job_lists->lists[index];
    const size_t start = split->count * index / split->part_count;
    const size_t end = split->count * (index + 1) / split->part_count;
    quad_list_clear(&part);
    split->built[index] =
        quad_list_begin_batch(&part, last_batch(split->list)->features) &&
        build_quads(&part, split->input, split->order + start, end - start, split->has_shadows);
    split->job_lists->lists[index] = part;
}

static void copy_part(void *data, uint32_t index) {
    const SplitBatch *split = data;
    const QuadList *part = &split->job_lists->lists[index], *list = split->list;
    const QuadBatch *batch = last_batch(list);
    if (part->quads.count > 0)
        memcpy(list->quads.items + batch->first_quad + split->starts[index], part->quads.items,
               part->quads.count * sizeof(Quad));
    if (part->extras.count > 0)
        memcpy(list->extras.items + batch->first_extra + split->starts[index], part->extras.items,
               part->extras.count * sizeof(QuadExtra));
}

// Gives the whole batch and each job's list the union of their features, and reserves the batch's
// memory.
static bool join_parts(SplitBatch *split) {
    QuadList *list = split->list;
    QuadBatch whole = *last_batch(list);
    whole.filter = last_batch(&split->job_lists->lists[0])->filter;
    for (uint32_t i = 0; i < split->part_count; i++) {
        const QuadBatch *part = last_batch(&split->job_lists->lists[i]);
        whole.features |= part->features | (part->filter != whole.filter ? FEATURE_FILTERS : 0);
        split->starts[i] = whole.count;
        whole.count += part->count;
    }
    for (uint32_t i = 0; i < split->part_count; i++)
        if (!quad_list_require(&split->job_lists->lists[i], whole.features, whole.filter))
            return false;
    const size_t extras = whole.features & FEATURES_WITH_EXTRA ? whole.count : 0;
    if (!ARRAY_RESERVE(list->quads, list->quads.count + whole.count) ||
        !ARRAY_RESERVE(list->extras, list->extras.count + extras))
        return false;
    list->quads.count += whole.count;
    list->extras.count += extras;
    *last_batch(list) = whole;
    return true;
}

bool build_quads_in_jobs(JobLists *job_lists, QuadList *list, const SceneInput *input,
                         const SortItem *order, size_t count, bool has_shadows) {
    assert(last_batch(list)->count == 0);
    const wisp_host *host = library_host(input->atlas->library);
    const uint32_t part_count = (uint32_t)MIN(count / MIN_SPRITES_PER_JOB, MAX_JOBS);
    if (!input->view->use_jobs || !host->run_jobs || part_count < 2)
        return build_quads(list, input, order, count, has_shadows);
    SplitBatch split = {
        job_lists, list, input, order, count, part_count, .has_shadows = has_shadows};
    host->run_jobs(host->user, build_part, &split, part_count);
    for (uint32_t i = 0; i < part_count; i++)
        if (!split.built[i])
            return false;
    if (!join_parts(&split))
        return false;
    host->run_jobs(host->user, copy_part, &split, part_count);
    return true;
}
