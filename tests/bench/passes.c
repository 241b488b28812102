// What light and shadows cost, pass by pass, as lit casters multiply. `make bench` runs it.
//
// Eight-sided upright cut-outs stand on a floor, under a slanted top-down shadow and four lights
// with cubes, before an eye that circles. The same scene, unlit and without shadows, is the
// yardstick.
#include "engine/platform/egl.h"
#include "engine/platform/offscreen.h"
#include "tests/support/shelf.h"

#include <cglm/cglm.h>
#include <glad/gl.h>
#include <stdio.h>
#include <time.h>
#include <wisp/wisp.h>

enum { WIDTH = 1280, HEIGHT = 720, FRAMES = 21, MOST_SPRITES = 10000, FIELD = 2000 };
typedef enum Pass { PASS_PREPARE, PASS_SHADOWS, PASS_SPRITES, PASS_WORLD, PASS_COUNT } Pass;

typedef struct Bench {
    wisp_renderer *renderer;
    wisp_world *floor;
    wisp_view view;
    wisp_entity entities[MOST_SPRITES];
    size_t count;
} Bench;

static double finished_ms(void) {
    struct timespec now;
    glFinish();
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static wisp_world *make_floor(wisp_renderer *renderer) {
    const wisp_vertex corners[] = {{.position = {-FIELD, -FIELD}},
                                   {.position = {FIELD, -FIELD}},
                                   {.position = {FIELD, FIELD}},
                                   {.position = {-FIELD, FIELD}}};
    const wisp_world_desc desc = {
        corners,
        (uint32_t[]){0, 1, 2, 0, 2, 3},
        &(wisp_surface){.index_count = 6},
        &(wisp_material){.width = 1, .height = 1, .pixels = (uint8_t[]){90, 90, 90, 0}},
        .vertex_count = 4,
        .index_count = 6,
        .surface_count = 1,
        .material_count = 1};
    wisp_world *world;
    assert_int_equal(wisp_create_world(renderer, &desc, &world), WISP_OK);
    return world;
}

static wisp_sprite load_figure(const char *more) {
    Sketch figure = sketch_blank(40, 56, 32);
    for (int32_t i = 0; i < 32; i++) {
        sketch_fill(&figure, (uint32_t)i, RECT(14, 0, 12, 56), RGB(200, (uint8_t)(8 * i), 60));
        sketch_fill(&figure, (uint32_t)i, RECT(i % 8, 14 + i % 4, 30, 20), BLUE);
    }
    char *settings = text_format("{'blend': 'alphaTest', 'orientation': 'parallelUpright', "
                                 "'origin': [20, 56], 'sequences': [{'rotations': 8}]%s}",
                                 more);
    const wisp_sprite sprite = load_sketch(figure, settings);
    free(settings);
    return sprite;
}

static void draw_frame(Bench *bench, int frame, double spent[PASS_COUNT]) {
    mat4 view;
    const float angle = (float)frame / 20;
    glm_lookat((vec3){600 * cosf(angle), 600 * sinf(angle), 250}, GLM_VEC3_ZERO, GLM_ZUP, view);
    memcpy(bench->view.view, view, sizeof view);
    bench->view.time = frame / 60.0;
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    double marks[PASS_COUNT + 1] = {finished_ms()};
    wisp_prepare_frame(bench->renderer, &bench->view, bench->entities, bench->count);
    marks[1] = finished_ms();
    wisp_draw_shadows(bench->renderer, bench->floor);
    marks[2] = finished_ms();
    wisp_draw_cutouts(bench->renderer);
    marks[3] = finished_ms();
    wisp_draw_world(bench->renderer, bench->floor, NULL, 0);
    marks[4] = finished_ms();
    for (int pass = 0; pass < PASS_COUNT; pass++)
        spent[pass] = marks[pass + 1] - marks[pass];
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// Prints a row of medians, and returns their sum.
static double measure(Bench *bench, const char *label, wisp_sprite sprite, size_t lights,
                      double yardstick) {
    uint64_t seed = 1;
    for (size_t i = 0; i < bench->count; i++) {
        bench->entities[i] = wisp_make_entity(sprite, 0);
        for (int axis = 0; axis < 2; axis++)
            bench->entities[i].origin[axis] = (float)next_random(&seed, FIELD) - FIELD / 2.0F;
        bench->entities[i].angles[1] = (float)next_random(&seed, 360);
    }
    bench->view.light_count = lights;
    double times[PASS_COUNT][FRAMES], total = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        double spent[PASS_COUNT];
        draw_frame(bench, frame, spent);
        for (int pass = 0; pass < PASS_COUNT; pass++)
            times[pass][frame] = spent[pass];
    }
    const wisp_stats *stats = wisp_get_stats(bench->renderer);
    printf("%7zu  %-14s %4u + %u", bench->count, label, stats->sprite_draws, stats->shadow_draws);
    for (int pass = 0; pass < PASS_COUNT; pass++) {
        qsort(times[pass], FRAMES, sizeof(double), compare_doubles);
        total += times[pass][FRAMES / 2];
        printf(" %8.2f", times[pass][FRAMES / 2]);
    }
    printf(" %7.1fx\n", yardstick > 0 ? total / yardstick : 1);
    return total;
}

static void run(Bench *bench) {
    wisp_light lights[4];
    for (int i = 0; i < 4; i++)
        lights[i] =
            (wisp_light){{i % 2 ? 200 : -200, i < 2 ? 200 : -200, 90}, 300, {1, 1, 1}, true, {0}};
    bench->view = (wisp_view){.viewport = {0, 0, WIDTH, HEIGHT}, .lights = lights};
    mat4 projection;
    glm_perspective(glm_rad(74), (float)WIDTH / HEIGHT, 4, 16384, projection);
    memcpy(bench->view.projection, projection, sizeof projection);
    wisp_options options = wisp_default_options();
    options.shadow_pitch = -60;
    wisp_set_options(bench->renderer, &options);

    const wisp_sprite plain = load_figure(""), lit = load_figure(", 'lit': true, 'shadow': true");
    printf("%s, %dx%d, median ms of %d frames\n", (const char *)glGetString(GL_RENDERER), WIDTH,
           HEIGHT, FRAMES);
    puts("sprites  scene             draws  prepare  shadows  sprites    world    frame");
    for (bench->count = 100; bench->count <= MOST_SPRITES; bench->count *= 10) {
        const double yardstick = measure(bench, "plain", plain, 0, 0);
        measure(bench, "top-down", lit, 0, yardstick);
        measure(bench, "and 4 cubes", lit, COUNT_OF(lights), yardstick);
    }
    bench->view.lights = NULL;
}

int main(void) {
    static Bench bench;
    EglContext egl = {0};
    Offscreen target = {0};
    if (!egl_open(&egl, PROFILE_CORE) || !gladLoadGLUserPtr(egl_load_gl, NULL) ||
        !offscreen_create(&target, WIDTH, HEIGHT, 0) || shelf_set_up(NULL) != 0 ||
        wisp_create_renderer(&(wisp_renderer_desc){.library = library, .load_gl = egl_load_gl},
                             &bench.renderer) != WISP_OK) {
        fputs("cannot get OpenGL 3.3 through EGL\n", stderr);
        return EXIT_FAILURE;
    }
    bench.floor = make_floor(bench.renderer);
    run(&bench);
    wisp_destroy_world(bench.renderer, bench.floor);
    wisp_destroy_renderer(bench.renderer);
    offscreen_destroy(&target);
    egl_close(&egl);
    return shelf_tear_down(NULL);
}
