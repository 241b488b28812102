// Times the front end as the number of particles grows, against the reference front end and a
// memcpy of as many bytes as the instances have. The methods take turns, frame by frame. All but
// the one with jobs are measured in processor time.
#include "renderer/front/instance.h"
#include "tests/bench/support/bench.h"
#include "tests/picture/particles.h"
#include "tests/picture/reference.h"

enum { MAX_FRAMES = 101 };
typedef enum FrontEndMethod {
    METHOD_ONE_THREAD,
    METHOD_JOBS,
    METHOD_REFERENCE,
    METHOD_MEMCPY,
    METHOD_COUNT
} FrontEndMethod;

_Static_assert(sizeof(Instance) <= sizeof(wisp_entity),
               "the instances' bytes are copied from the entities");

// The call goes through a volatile pointer, so that the compiler cannot drop the unused copy.
static void *(*volatile const copy_bytes)(void *, const void *, size_t) = memcpy;

// Prints a row of results. `medians` holds those of the previous row, or zeros, and receives this
// row's.
static void measure(wisp_renderer *renderer, ParticleKind kind, size_t count, size_t frames,
                    double medians[METHOD_COUNT]) {
    ParticleScene particles = particles_create(kind, count);
    Reference reference = {0};
    for (size_t i = 0; i < PARTICLE_FILES; i++)
        reference_add_sprite(&reference, particles.sprites[i]);
    Instance *copies = calloc(count, sizeof *copies);
    require(copies, "out of memory");
    double times[METHOD_COUNT][MAX_FRAMES];
    wisp_sync_sprites(renderer);
    for (size_t turn = 0; turn < METHOD_COUNT * frames; turn++) {
        const FrontEndMethod method = (FrontEndMethod)(turn % METHOD_COUNT);
        particles.use_jobs = method == METHOD_JOBS;
        particles_step(&particles, WIDTH, HEIGHT);
        double (*const clock_ms)(void) = method == METHOD_JOBS ? now_ms : processor_ms;
        const double start = clock_ms();
        if (method <= METHOD_JOBS)
            wisp_prepare_frame(renderer, &particles.view, particles.entities, count);
        else if (method == METHOD_REFERENCE)
            reference_build(&reference, &particles.view, particles.entities, count);
        else
            copy_bytes(copies, particles.entities, count * sizeof(Instance));
        times[method][turn / METHOD_COUNT] = clock_ms() - start;
    }
    const double plain = median_of(times[METHOD_REFERENCE], frames),
                 copy = median_of(times[METHOD_MEMCPY], frames);
    printf("%-6s %8zu %7.2f %7.2f", kind == PARTICLES_PLAIN ? "plain" : "mixed", count, plain,
           copy);
    for (FrontEndMethod method = METHOD_ONE_THREAD; method <= METHOD_JOBS; method++) {
        const double median = median_of(times[method], frames);
        printf(" | %7.2f %6.1f %7.1f", median, plain / median, median / copy);
        printf(medians[method] > 0 ? " %5.1f" : "      ", median / MAX(medians[method], 1e-9));
        medians[method] = median;
    }
    puts("");
    reference_free(&reference);
    free(copies);
    free(particles.entities);
}

int main(void) {
    wisp_renderer *renderer = bench_open("The front end: median ms a frame");
    double medians[METHOD_COUNT] = {0};
    puts("scene   sprites   plain  memcpy | 1 thread  gain memcpys  step | all cores gain memcpys  "
         "step");
    measure(renderer, PARTICLES_PLAIN, 10000, MAX_FRAMES, medians);
    measure(renderer, PARTICLES_PLAIN, 100000, 41, medians);
    measure(renderer, PARTICLES_PLAIN, 1000000, 11, medians);
    measure(renderer, PARTICLES_MIXED, 100000, 41, (double[METHOD_COUNT]){0});
    return bench_close(renderer);
}
