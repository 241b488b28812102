// Builds a long batch of quads on the host's threads.
#ifndef RENDERER_FRONT_QUAD_JOBS_H
#define RENDERER_FRONT_QUAD_JOBS_H

#include "renderer/front/quad_builder.h"

enum { MAX_JOBS = 16 };

// One output list for each job. The lists keep their memory from frame to frame.
typedef struct JobLists {
    QuadList lists[MAX_JOBS];
} JobLists;

// Gives the same result as build_quads. The list's last batch must still be empty.
bool build_quads_in_jobs(JobLists *job_lists, QuadList *list, const SceneInput *input,
                         const SortItem *order, size_t count, bool has_shadows);
void job_lists_free(JobLists *job_lists);

#endif
