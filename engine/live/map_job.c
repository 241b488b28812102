#include "engine/live/map_job.h"

#include "engine/platform/jobs.h"

#include <stdatomic.h>

struct MapJob {
    MapRequest request;
    char *name;
    Strings saved_parts;
    Log log;
    Map *map;
    Task *task;
    _Atomic float progress;
    atomic_bool is_done, is_cancelled;
};

static bool note_progress(void *data, const char *step, float done) {
    (void)step;
    MapJob *job = data;
    job->progress = done;
    return !job->is_cancelled;
}

static void load(void *data, uint32_t index) {
    (void)index;
    MapJob *job = data;
    if (!job->is_cancelled) // a job that was cancelled in the queue still runs
        job->map = map_load(&job->request, job->name,
                            path_is_absolute(job->name) ? DISK_FIRST : SEARCH_PATH_ONLY);
    for (size_t i = 0; job->map && i < job->map->damaged.count; i++) {
        if (strings_find_sorted(&job->saved_parts, job->map->damaged.items[i])) {
            map_destroy(job->map);
            job->map = NULL;
        }
    }
    job->is_done = true;
}

MapJob *map_job_start(MapRequest request, const char *name, const Strings *saved_parts,
                      ThreadPriority priority) {
    MapJob *job = must(calloc(1, sizeof *job));
    job->request = request;
    job->request.log = &job->log;
    job->request.progress = note_progress;
    job->request.user = job;
    job->name = string_copy(name);
    for (size_t i = 0; i < saved_parts->count; i++)
        MUST_PUSH(job->saved_parts, string_copy(saved_parts->items[i]));
    job->log.is_silent = true;
    job->task = task_start(priority, load, job);
    return job;
}

bool map_job_is_done(MapJob *job) {
    return job->is_done;
}

float map_job_progress(MapJob *job) {
    return job->progress;
}

Map *map_job_finish(MapJob *job, Log *log) {
    task_finish(job->task);
    for (size_t age = MIN(job->log.written, LOG_LINES); log && age-- > 0;) {
        const LogLine *line = log_line(&job->log, age);
        log_write(log, MIN(line->level, LOG_WARNING), "%s", line->text);
    }
    Map *map = job->map;
    log_clear(&job->log);
    strings_free(&job->saved_parts);
    free(job->name);
    free(job);
    return map;
}

void map_job_cancel(MapJob *job) {
    job->is_cancelled = true;
    map_destroy(map_job_finish(job, NULL));
}
