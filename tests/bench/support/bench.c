#include "tests/bench/support/bench.h"

#include "engine/platform/headless.h"
#include "engine/platform/jobs.h"
#include "engine/platform/offscreen.h"
#include "tests/picture/shared_context.h"

#include <cglm/cglm.h>
#include <time.h>

static HeadlessContext headless, shared;
static Offscreen picture;

wisp_renderer *bench_open(const char *title) {
    return bench_open_with(title, (wisp_host){.run_jobs = run_jobs});
}

wisp_renderer *bench_open_with(const char *title, wisp_host host) {
    wisp_renderer *renderer;
    fixture_set_up(NULL);
    fixture_restart(host);
    const bool shares = host.start_job && !getenv("NO_SHARED_CONTEXT");
    const wisp_renderer_desc desc = {.library = library,
                                     .load_gl = headless_load_gl,
                                     .user = &shared,
                                     .use_shared_context = shares ? use_shared_headless : NULL};
    if (!headless_open(&headless, PROFILE_CORE) || !gladLoadGLUserPtr(headless_load_gl, NULL) ||
        !offscreen_create(&picture, WIDTH, HEIGHT, 0) ||
        (shares && !headless_open_shared(&shared, &headless)) ||
        wisp_create_renderer(&desc, &renderer) != WISP_OK) {
        fputs("cannot get OpenGL 3.3 through EGL\n", stderr);
        exit(EXIT_FAILURE);
    }
    printf("\n%s (%s, %dx%d)\n", title, (const char *)glGetString(GL_RENDERER), WIDTH, HEIGHT);
    return renderer;
}

int bench_close(wisp_renderer *renderer) {
    wisp_destroy_renderer(renderer);
    offscreen_destroy(&picture);
    headless_close(&shared);
    headless_close(&headless);
    return fixture_tear_down(NULL);
}

wisp_view bench_view(const float eye[3], const float target[3], double time) {
    wisp_view view = {.viewport = {0, 0, WIDTH, HEIGHT}, .time = time};
    mat4 to_eye, projection;
    glm_lookat((float *)eye, (float *)target, GLM_ZUP, to_eye);
    glm_perspective(glm_rad(74), (float)WIDTH / HEIGHT, 4, 16384, projection);
    memcpy(view.view, to_eye, sizeof to_eye);
    memcpy(view.projection, projection, sizeof projection);
    return view;
}

wisp_world *bench_floor(wisp_renderer *renderer, float reach) {
    const wisp_vertex corners[] = {{.position = {-reach, -reach}},
                                   {.position = {reach, -reach}},
                                   {.position = {reach, reach}},
                                   {.position = {-reach, reach}}};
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

bool bench_put_file(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        printf("%s is not there\n", path);
        return false;
    }
    Writer bytes = {0};
    char block[1 << 16];
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;)
        write_bytes(&bytes, block, size);
    fclose(file);
    put_file(path, bytes);
    return true;
}

double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

double processor_ms(void) {
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

double finished_ms(void) {
    glFinish();
    return now_ms();
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double median_of(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare_doubles);
    return values[count / 2];
}
