// Splitting a long batch over the host's threads.
#ifndef RENDERER_FRONT_QUAD_JOBS_H
#define RENDERER_FRONT_QUAD_JOBS_H

#include "renderer/front/quad_builder.h"

enum { MAX_JOBS = 16 };

// What each job builds. Kept from frame to frame.
typedef struct JobLists {
    QuadList lists[MAX_JOBS];
} JobLists;

// As build_quads, with the same result, to a last batch that is still empty.
bool build_quads_in_jobs(JobLists *job_lists, QuadList *list, const SceneInput *input,
                         const SortItem *order, size_t count, bool has_shadows);
void job_lists_free(JobLists *job_lists);

#endif
