// The front end, against the plain one and a memcpy of as many bytes, as the swarm grows. They
// take turns, frame by frame.
#include "tests/picture/reference.h"

#include "tests/bench/support/rig.h"
#include "tests/picture/swarm.h"

enum { MOST_FRAMES = 101 };
typedef enum Way { WAY_ALONE, WAY_JOBS, WAY_PLAIN, WAY_MEMCPY, WAY_COUNT } Way;

_Static_assert(sizeof(Quad) <= sizeof(wisp_entity),
               "the quads' bytes are copied from the entities");

// Prints a row. `medians` holds those of the row before, or zeros, and gets this one's.
static void measure(wisp_renderer *renderer, SwarmKind kind, size_t count, size_t frames,
                    double medians[WAY_COUNT]) {
    Swarm swarm = swarm_create(kind, count);
    Reference reference = {0};
    double times[WAY_COUNT][MOST_FRAMES];
    wisp_sync_sprites(renderer);
    for (size_t turn = 0; turn < WAY_COUNT * frames; turn++) {
        const Way way = (Way)(turn % WAY_COUNT);
        swarm.use_jobs = way == WAY_JOBS;
        swarm_step(&swarm, WIDTH, HEIGHT);
        const double start = now_ms();
        if (way <= WAY_JOBS)
            wisp_prepare_frame(renderer, &swarm.view, swarm.entities, count);
        else if (way == WAY_PLAIN)
            reference_build(&reference, renderer_atlas(renderer), &swarm.view, swarm.entities,
                            count);
        else if (reference.quads.items)
            memcpy(reference.quads.items, swarm.entities, count * sizeof(Quad));
        times[way][turn / WAY_COUNT] = now_ms() - start;
    }
    const double plain = median_of(times[WAY_PLAIN], frames),
                 copy = median_of(times[WAY_MEMCPY], frames);
    printf("%-6s %8zu %7.2f %7.2f", kind == SWARM_PLAIN ? "plain" : "mixed", count, plain, copy);
    for (Way way = WAY_ALONE; way <= WAY_JOBS; way++) {
        const double median = median_of(times[way], frames);
        printf(" | %7.2f %6.1f %7.1f", median, plain / median, median / copy);
        printf(medians[way] > 0 ? " %5.1f" : "      ", median / MAX(medians[way], 1e-9));
        medians[way] = median;
    }
    puts("");
    reference_free(&reference);
    free(swarm.entities);
}

int main(void) {
    wisp_renderer *renderer = rig_open("The front end: median ms a frame");
    double medians[WAY_COUNT] = {0};
    puts("scene   sprites   plain  memcpy | 1 thread  gain memcpys  step | all cores gain memcpys  "
         "step");
    measure(renderer, SWARM_PLAIN, 10000, MOST_FRAMES, medians);
    measure(renderer, SWARM_PLAIN, 100000, 41, medians);
    measure(renderer, SWARM_PLAIN, 1000000, 11, medians);
    measure(renderer, SWARM_MIXED, 100000, 41, (double[WAY_COUNT]){0});
    return rig_close(renderer);
}
