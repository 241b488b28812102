// Measures what light and shadows cost in each pass as the number of lit casters grows.
//
// Upright cut-outs with eight rotations stand on a floor, under a slanted top-down shadow and four
// lights with cube maps, while the eye circles. The baseline is the same scene without light or
// shadows. In the last scene the casters walk and the lights move, so that no map can be kept.
#include "tests/bench/support/bench.h"

enum { FRAMES = 24, MAX_SPRITES = 10000, FIELD = 2000 };
typedef enum TimedPass {
    PASS_PREPARE,
    PASS_SHADOWS,
    PASS_SPRITES,
    PASS_WORLD,
    PASS_COUNT
} TimedPass;

typedef struct PassBenchmark {
    wisp_renderer *renderer;
    wisp_world *floor;
    wisp_light lights[4];
    size_t light_count;
    bool is_moving;
    GLuint timer;
    wisp_entity entities[MAX_SPRITES];
    size_t count;
} PassBenchmark;

static wisp_sprite load_figure(const char *more) {
    TestImage figure = test_image_blank(40, 56, 32);
    for (int32_t i = 0; i < 32; i++) {
        test_image_fill(&figure, (uint32_t)i, RECT(14, 0, 12, 56), RGB(200, (uint8_t)(8 * i), 60));
        test_image_fill(&figure, (uint32_t)i, RECT(i % 8, 14 + i % 4, 30, 20), BLUE);
    }
    char *settings = text_format("{'blend': 'alphaTest', 'orientation': 'parallelUpright', "
                                 "'origin': [20, 56], 'sequences': [{'rotations': 8}]%s}",
                                 more);
    const wisp_sprite sprite = load_test_image(figure, settings);
    free(settings);
    return sprite;
}

// Returns the pass's processor time in milliseconds, which for a software renderer is all of its
// work, and leaves its GPU time in the timer query.
static double time_pass(PassBenchmark *bench, TimedPass pass, const wisp_view *view) {
    glFinish();
    const double start = processor_ms();
    glBeginQuery(GL_TIME_ELAPSED, bench->timer);
    if (pass == PASS_PREPARE)
        wisp_prepare_frame(bench->renderer, view, bench->entities, bench->count);
    else if (pass == PASS_SHADOWS)
        wisp_draw_shadows(bench->renderer, bench->floor);
    else if (pass == PASS_SPRITES)
        wisp_draw_cutouts(bench->renderer);
    else
        wisp_draw_world(bench->renderer, bench->floor, NULL, WISP_ALL_SURFACES);
    glEndQuery(GL_TIME_ELAPSED);
    glFinish();
    return processor_ms() - start;
}

// The last element of `spent` gets the GPU's own time for all of the passes.
static void draw_frame(PassBenchmark *bench, int frame, double spent[PASS_COUNT + 1]) {
    const float angle = (float)frame / 20;
    wisp_view view = bench_view((float[]){600 * cosf(angle), 600 * sinf(angle), 250},
                                (float[]){0, 0, 0}, 1 + frame / 60.0);
    for (size_t i = 0; bench->is_moving && i < bench->count; i++)
        bench->entities[i].origin[i % 2] += 1;
    for (int i = 0; i < 4; i++) {
        const float sway = bench->is_moving ? (float)frame : 0;
        bench->lights[i] = (wisp_light){{(i % 2 ? 200.0F : -200.0F) + sway, i < 2 ? 200 : -200, 90},
                                        300,
                                        {1, 1, 1},
                                        .shadow = true};
    }
    view.lights = bench->lights;
    view.light_count = bench->light_count;
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    spent[PASS_COUNT] = 0;
    for (TimedPass pass = 0; pass < PASS_COUNT; pass++) {
        GLuint64 nanoseconds = 0;
        spent[pass] = time_pass(bench, pass, &view);
        glGetQueryObjectui64v(bench->timer, GL_QUERY_RESULT, &nanoseconds);
        spent[PASS_COUNT] += pass == PASS_PREPARE ? 0 : (double)nanoseconds / 1e6;
    }
}

// Prints a row of means, and returns their sum. A median would hide the frames in which the casters
// change their images.
static double measure(PassBenchmark *bench, const char *label, wisp_sprite sprite, size_t lights,
                      double baseline) {
    uint64_t seed = 1;
    for (size_t i = 0; i < bench->count; i++) {
        bench->entities[i] = wisp_make_entity(sprite, 0);
        for (int axis = 0; axis < 2; axis++)
            bench->entities[i].origin[axis] = (float)next_random(&seed, FIELD) - FIELD / 2.0F;
        bench->entities[i].angles[1] = (float)next_random(&seed, 360);
    }
    bench->light_count = lights;
    double means[PASS_COUNT + 1] = {0}, total = 0;
    for (int frame = -1; frame < FRAMES; frame++) { // the first builds the shaders
        double spent[PASS_COUNT + 1];
        draw_frame(bench, frame, spent);
        for (int pass = 0; frame >= 0 && pass <= PASS_COUNT; pass++)
            means[pass] += spent[pass] / FRAMES;
    }
    const wisp_stats *stats = wisp_get_stats(bench->renderer);
    printf("%7zu  %-14s %3u + %2u", bench->count, label, stats->sprite_draws, stats->shadow_draws);
    for (int pass = 0; pass < PASS_COUNT; pass++) {
        total += means[pass];
        printf(" %8.2f", means[pass]);
    }
    printf(" %8.2f %7.1fx\n", means[PASS_COUNT], baseline > 0 ? total / baseline : 1);
    return total;
}

int main(void) {
    static PassBenchmark bench;
    bench.renderer = bench_open("Light and shadows: mean ms of processor time a frame");
    bench.floor = bench_floor(bench.renderer, FIELD);
    glGenQueries(1, &bench.timer);
    wisp_options options = wisp_default_options();
    options.shadow_pitch = -60;
    wisp_set_options(bench.renderer, &options);
    const wisp_sprite plain = load_figure(""), lit = load_figure(", 'lit': true, 'shadow': true");
    wisp_sync_sprites(bench.renderer);

    puts("sprites  scene             draws  prepare  shadows  sprites    world GPU timer   frame");
    for (bench.count = 100; bench.count <= MAX_SPRITES; bench.count *= 10) {
        const double baseline = measure(&bench, "plain", plain, 0, 0);
        measure(&bench, "top-down", lit, 0, baseline);
        measure(&bench, "and 4 cubes", lit, COUNT_OF(bench.lights), baseline);
        bench.is_moving = true;
        measure(&bench, "all moving", lit, COUNT_OF(bench.lights), baseline);
        bench.is_moving = false;
    }
    wisp_destroy_world(bench.renderer, bench.floor);
    return bench_close(bench.renderer);
}
