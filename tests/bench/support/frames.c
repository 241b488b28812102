#include "tests/bench/support/frames.h"

#include <time.h>

enum { USUAL_FRAMES = 41, SPRITES = 10000 };

FrameScene frame_scene_open(const char *title, wisp_host host) {
    FrameScene scene = {.renderer = bench_open_with(title, host)};
    scene.floor = bench_floor(scene.renderer, 2000);
    scene.particles = particles_create(PARTICLES_PLAIN, SPRITES);
    return scene;
}

int frame_scene_close(FrameScene *scene) {
    free(scene->particles.entities);
    wisp_destroy_world(scene->renderer, scene->floor);
    return bench_close(scene->renderer);
}

static double thread_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static FrameTimes time_frame(FrameScene *scene) {
    ParticleScene *particles = &scene->particles;
    particles_step(particles, WIDTH, HEIGHT);
    const double start = finished_ms(), thread_start = thread_ms();
    while (wisp_poll_load(library, NULL))
        continue;
    wisp_prepare_frame(scene->renderer, &particles->view, particles->entities, particles->count);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    wisp_draw_world(scene->renderer, scene->floor, NULL, WISP_ALL_SURFACES);
    wisp_draw_blended(scene->renderer);
    const double ms = finished_ms() - start;
    return (FrameTimes){1, ms, thread_ms() - thread_start};
}

void frame_scene_sync(FrameScene *scene, const wisp_options *options) {
    double times[USUAL_FRAMES];
    wisp_set_options(scene->renderer, options);
    particles_step(&scene->particles, WIDTH, HEIGHT);
    wisp_build_shaders(scene->renderer, &scene->particles.view, scene->floor, 0, NULL);
    for (int i = 0; i < USUAL_FRAMES; i++)
        times[i] = time_frame(scene).longest_ms;
    scene->usual_ms = median_of(times, USUAL_FRAMES);
}

FrameTimes frame_scene_settle(FrameScene *scene, int fewest_frames) {
    FrameTimes all = {0};
    do {
        const FrameTimes frame = time_frame(scene);
        all = (FrameTimes){all.count + 1, fmax(all.longest_ms, frame.longest_ms),
                           fmax(all.longest_thread_ms, frame.longest_thread_ms)};
    } while (all.count < fewest_frames || !wisp_get_stats(scene->renderer)->is_settled ||
             wisp_count_pending_loads(library) > 0);
    return all;
}
