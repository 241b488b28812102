// Measures frame times while an animation of 20 MB is uploaded and a scene goes on drawing.
#include "tests/bench/support/bench.h"
#include "tests/picture/particles.h"

enum { USUAL_FRAMES = 41, SPRITES = 10000 };

static double frame_ms(wisp_renderer *renderer, wisp_world *floor, ParticleScene *particles) {
    particles_step(particles, WIDTH, HEIGHT);
    const double start = finished_ms();
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    wisp_prepare_frame(renderer, &particles->view, particles->entities, particles->count);
    wisp_draw_world(renderer, floor, NULL, WISP_ALL_SURFACES);
    wisp_draw_blended(renderer);
    return finished_ms() - start;
}

static void measure(wisp_renderer *renderer, wisp_world *floor, ParticleScene *particles,
                    const char *label, wisp_options options) {
    const wisp_stats *stats = wisp_get_stats(renderer);
    double times[USUAL_FRAMES], worst = 0;
    wisp_set_options(renderer, &options);
    wisp_sync_sprites(renderer);
    for (int i = 0; i < USUAL_FRAMES; i++)
        times[i] = frame_ms(renderer, floor, particles);
    const double usual = median_of(times, USUAL_FRAMES);
    const uint32_t pages = stats->pages;
    const wisp_sprite sprite = load_test_image(test_image_noise(437, 498, 23, 1), NULL);
    int frames = 0;
    do {
        worst = fmax(worst, frame_ms(renderer, floor, particles));
        frames++;
    } while (stats->uploading > 0);
    printf("%-22s %2u to %u %7d %7.1f %7.1f %6.1f\n", label, pages, stats->pages, frames, usual,
           worst, worst / usual);
    wisp_unload_sprite(library, sprite);
}

int main(void) {
    wisp_renderer *renderer = bench_open("Frames while 20 MB of images arrive: ms");
    wisp_world *floor = bench_floor(renderer, 2000);
    ParticleScene particles = particles_create(PARTICLES_PLAIN, SPRITES);
    wisp_options at_once = wisp_default_options(), with_room = at_once;
    at_once.upload_bytes = 0;
    with_room.spare_bytes = 40 << 20;
    puts("uploads                  pages  frames   usual   worst  ratio");
    measure(renderer, floor, &particles, "at once", at_once);
    measure(renderer, floor, &particles, "spread", wisp_default_options());
    measure(renderer, floor, &particles, "spread, 40 MiB spare", with_room);
    free(particles.entities);
    wisp_destroy_world(renderer, floor);
    return bench_close(renderer);
}
