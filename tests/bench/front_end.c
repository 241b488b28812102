// The front end, against the plain one and a memcpy of as many bytes, as the swarm grows. The three
// take turns, frame by frame.
#include "tests/picture/reference.h"

#include "tests/bench/support/rig.h"
#include "tests/picture/swarm.h"

enum { MOST_FRAMES = 101 };
typedef enum Way { WAY_WISP, WAY_PLAIN, WAY_MEMCPY, WAY_COUNT } Way;

_Static_assert(sizeof(Quad) <= sizeof(wisp_entity),
               "the quads' bytes are copied from the entities");

// Prints a row of medians, and returns wisp's.
static double measure(wisp_renderer *renderer, SwarmKind kind, size_t count, size_t frames,
                      double before) {
    Swarm swarm = swarm_create(kind, count);
    Reference reference = {0};
    double times[WAY_COUNT][MOST_FRAMES], medians[WAY_COUNT];
    wisp_sync_sprites(renderer);
    for (size_t turn = 0; turn < WAY_COUNT * frames; turn++) {
        swarm_step(&swarm, WIDTH, HEIGHT);
        const Way way = (Way)(turn % WAY_COUNT);
        const double start = now_ms();
        if (way == WAY_WISP)
            wisp_prepare_frame(renderer, &swarm.view, swarm.entities, count);
        else if (way == WAY_PLAIN)
            reference_build(&reference, renderer_atlas(renderer), &swarm.view, swarm.entities,
                            count);
        else if (reference.quads.items)
            memcpy(reference.quads.items, swarm.entities, count * sizeof(Quad));
        times[way][turn / WAY_COUNT] = now_ms() - start;
    }
    printf("%-6s %8zu %8u", kind == SWARM_PLAIN ? "plain" : "mixed", count,
           wisp_get_stats(renderer)->sprites);
    for (int way = 0; way < WAY_COUNT; way++)
        printf(" %8.2f", medians[way] = median_of(times[way], frames));
    printf(" %10.1f %12.1f", medians[WAY_PLAIN] / medians[WAY_WISP],
           medians[WAY_WISP] / medians[WAY_MEMCPY]);
    printf(before > 0 ? " %6.1f\n" : "\n", medians[WAY_WISP] / MAX(before, 1e-9));
    reference_free(&reference);
    free(swarm.entities);
    return medians[WAY_WISP];
}

int main(void) {
    wisp_renderer *renderer = rig_open("The front end: median ms a frame");
    puts("scene   sprites  in view     wisp    plain   memcpy plain/wisp  wisp/memcpy   step");
    double before = measure(renderer, SWARM_PLAIN, 10000, MOST_FRAMES, 0);
    before = measure(renderer, SWARM_PLAIN, 100000, 31, before);
    measure(renderer, SWARM_PLAIN, 1000000, 9, before);
    measure(renderer, SWARM_MIXED, 100000, 31, 0);
    return rig_close(renderer);
}
