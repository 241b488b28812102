// Times wisp_prepare_frame for unmoving sprites in a set, against the same sprites in the frame's
// list. They are animated and lit, the eye circles and sees nearly all of them, and four lights
// move. The two take turns, frame by frame. The list's upload, of 56 bytes a sprite, is not
// counted.
#include "tests/bench/support/bench.h"
#include "tests/picture/particles.h"

enum { FRAMES = 15, CHANGES = 1000 };

typedef struct SetBenchmark {
    wisp_renderer *renderer;
    ParticleScene particles;
    wisp_set *set;
    wisp_member *members;
    uint64_t seed;
} SetBenchmark;

static double time_frame(SetBenchmark *bench, bool uses_set, size_t changes) {
    ParticleScene *particles = &bench->particles;
    particles_move_view(particles, WIDTH, HEIGHT);
    particles->view.sets = &bench->set;
    particles->view.set_count = uses_set;
    const double start = processor_ms();
    for (size_t i = 0; i < changes; i++) {
        const size_t index = next_random(&bench->seed, (uint32_t)particles->count);
        particles->entities[index].origin[0] *= -1;
        wisp_change_member(bench->set, bench->members[index], &particles->entities[index]);
    }
    require(wisp_prepare_frame(bench->renderer, &particles->view, particles->entities,
                               uses_set ? 0 : particles->count) == WISP_OK,
            "%s", take_log());
    return processor_ms() - start;
}

static void measure(wisp_renderer *renderer, bool is_cutout, size_t count) {
    SetBenchmark bench = {renderer, particles_create(PARTICLES_PLAIN, count),
                          .members = calloc(count, sizeof(wisp_member)), .seed = 1};
    require(bench.members && wisp_create_set(renderer, &bench.set) == WISP_OK, "out of memory");
    for (size_t i = 0; is_cutout && i < PARTICLE_FILES; i++)
        wisp_set_setting(library, bench.particles.sprites[i], "blend", "\"alphaTest\"");
    wisp_sync_sprites(renderer);
    const double start = processor_ms();
    for (size_t i = 0; i < count; i++) {
        bench.particles.entities[i].alpha = 1;
        wisp_add_member(bench.set, &bench.particles.entities[i], &bench.members[i]);
    }
    time_frame(&bench, true, 0);
    const double first = processor_ms() - start;

    double times[3][FRAMES];
    for (size_t frame = 0; frame < FRAMES; frame++) {
        times[0][frame] = time_frame(&bench, false, 0);
        times[1][frame] = time_frame(&bench, true, 0);
    }
    for (size_t frame = 0; frame < FRAMES; frame++)
        times[2][frame] = time_frame(&bench, true, CHANGES);
    const double list = median_of(times[0], FRAMES), set = median_of(times[1], FRAMES);
    printf("%-8s %8zu %8.3f %8.3f %6.1f %13.3f %12.1f\n", is_cutout ? "cut-out" : "blended", count,
           list, set, list / set, median_of(times[2], FRAMES), first);
    wisp_destroy_set(renderer, bench.set);
    free(bench.members);
    free(bench.particles.entities);
}

int main(void) {
    wisp_renderer *renderer = bench_open("Sprite sets: median ms of processor time a frame");
    puts("kind      sprites     list      set   gain 1,000 changes  first frame");
    for (size_t count = 10000; count <= 1000000; count *= 10)
        measure(renderer, true, count);
    measure(renderer, false, 100000);
    return bench_close(renderer);
}
