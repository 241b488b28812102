#include "engine/live/map_job.h"

#include "engine/platform/disk.h"

#include <SDL_thread.h>
#include <stdatomic.h>

struct MapJob {
    MapRequest request;
    char *name;
    Strings parts;
    Log log;
    Map *map;
    SDL_Thread *thread;
    _Atomic float progress;
    atomic_bool is_done, is_given_up;
};

static bool note_progress(void *data, const char *step, float done) {
    (void)step;
    MapJob *job = data;
    job->progress = done;
    return !job->is_given_up;
}

static void load(MapJob *job) {
    job->map =
        map_load(&job->request, job->name, *job->name == '/' ? DISK_FIRST : SEARCH_PATH_ONLY);
    for (size_t i = 0; job->map && i < job->map->damaged.count; i++) {
        if (sorted_name(&job->parts, job->map->damaged.items[i])) {
            map_destroy(job->map);
            job->map = NULL;
        }
    }
    job->is_done = true;
}

// A bake gives way to the game, and its threads inherit that. A sketch is being waited for.
static int load_on_thread(void *data) {
    MapJob *job = data;
    if (!job->request.is_hurried)
        SDL_SetThreadPriority(SDL_THREAD_PRIORITY_LOW);
    load(job);
    return 0;
}

MapJob *map_job_start(MapRequest request, const char *name, const Strings *parts) {
    MapJob *job = must(calloc(1, sizeof *job));
    job->request = request;
    job->request.log = &job->log;
    job->request.progress = note_progress;
    job->request.user = job;
    job->name = string_copy(name);
    for (size_t i = 0; i < parts->count; i++)
        MUST_PUSH(job->parts, string_copy(parts->items[i]));
    job->log.is_silent = true;
    job->thread = SDL_CreateThread(load_on_thread, "wisp map", job);
    if (!job->thread)
        load(job);
    return job;
}

bool map_job_is_done(MapJob *job) {
    return job->is_done;
}

float map_job_progress(MapJob *job) {
    return job->progress;
}

Map *map_job_finish(MapJob *job, Log *log) {
    SDL_WaitThread(job->thread, NULL);
    for (size_t age = MIN(job->log.written, LOG_LINES); log && age-- > 0;) {
        const LogLine *line = log_line(&job->log, age);
        log_write(log, MIN(line->level, LOG_WARNING), "%s", line->text);
    }
    Map *map = job->map;
    log_clear(&job->log);
    strings_free(&job->parts);
    free(job->name);
    free(job);
    return map;
}

void map_job_give_up(MapJob *job) {
    job->is_given_up = true;
    map_destroy(map_job_finish(job, NULL));
}
