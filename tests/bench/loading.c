// Measures a start with 500 sprites, with the cache empty and full, and what a 20 MB animation
// costs the thread that asks for it. It uses the engine's own search path, thread pool and cache.
// It writes its sprites on the first run; any arguments after the first name other sprites to use.
#include "tests/bench/loading.h"

#include "engine/platform/disk.h"
#include "engine/platform/headless.h"
#include "engine/services/services.h"

#include <time.h>

enum { SPRITES = 500, SIDE = 96, IMAGES = 12, ROUNDS = 3 };

static const struct {
    const char *extension;
    Encoder *encode;
} KINDS[] = {{"gif", encode_gif}, {"apng", encode_png}, {"webp", encode_webp}};

// A shaded ball with some grain, which swells and drifts. No two images are alike.
static TestImage paint_ball(uint64_t seed) {
    TestImage ball = test_image_blank(SIDE, SIDE, IMAGES);
    Rgba *pixel = (Rgba *)ball.pixels;
    const uint32_t hue = next_random(&seed, 256);
    for (int i = 0; i < IMAGES * SIDE * SIDE; i++, pixel++) {
        const int x = i % SIDE, y = i / SIDE % SIDE, image = i / (SIDE * SIDE);
        const double depth = 30 + image - hypot(x - 42 - image, y - 48);
        const uint32_t light = (uint32_t)MAX(depth, 0) * 3 + next_random(&seed, 4) * 3;
        if (depth > 0)
            *pixel = RGBA((uint8_t)(100 + light), (uint8_t)light, (uint8_t)hue,
                          (uint8_t)MIN(64 * depth, 255));
    }
    return ball;
}

static void save(const char *folder, const char *name, TestImage picture, Encoder *encode) {
    char *path = string_format("%s/%s", folder, name);
    Writer file = test_image_encode(picture, encode);
    require(disk_replace(path, &file, false), "cannot write %s", path);
    writer_free(&file);
    free(path);
}

static Strings make_files(const char *folder) {
    Strings names = {0};
    char *last = string_format("%s/large.apng", folder);
    const bool are_there = disk_is_file(last);
    for (size_t i = 0; i < SPRITES; i++) {
        const size_t kind = i % COUNT_OF(KINDS);
        MUST_PUSH(names, string_format("gfx/ball%zu.%s", i, KINDS[kind].extension));
        if (!are_there)
            save(folder, names.items[i], paint_ball(i), KINDS[kind].encode);
    }
    if (!are_there)
        save(folder, "large.apng", test_image_noise(480, 360, 36, 1), encode_png);
    free(last);
    return names;
}

static Services *start_services(const char *folder, bool is_warm) {
    Services *services = must(calloc(1, sizeof *services));
    assert_true(services_start(services, &(Flags){.userdir = folder}, true));
    cache_set_limit(services->cache, is_warm ? (uint64_t)CACHE_DEFAULT_MIB << 20 : 0);
    cache_set_limit(services->cache, (uint64_t)CACHE_DEFAULT_MIB << 20);
    return services;
}

typedef struct StartTimes {
    double loaded, uploaded, processor;
    uint64_t page_bytes;
} StartTimes;

static void time_start(const char *folder, const Strings *names, bool is_warm, StartTimes *best) {
    Services *services = start_services(folder, is_warm);
    wisp_renderer *renderer;
    const wisp_renderer_desc desc = {.library = services->library, .load_gl = headless_load_gl};
    assert_int_equal(wisp_create_renderer(&desc, &renderer), WISP_OK);
    const double start = start_round();
    const clock_t ticks = clock();
    for (size_t i = 0; i < names->count; i++)
        wisp_load_sprite(services->library, names->items[i], WISP_LOAD_ON_DEMAND,
                         &(wisp_sprite){0});
    wisp_finish_loads(services->library);
    best->loaded = fmin(best->loaded, now_ms() - start);
    assert_int_equal(wisp_sync_sprites(renderer), WISP_OK);
    glFinish();
    best->uploaded = fmin(best->uploaded, now_ms() - start);
    best->processor = fmin(best->processor, 1e3 * (double)(clock() - ticks) / CLOCKS_PER_SEC);
    best->page_bytes = wisp_get_stats(renderer)->allocated_bytes;
    assert_null(log_line(&services->log, 0));
    wisp_destroy_renderer(renderer);
    services_stop(services);
    free(services);
}

// Measures the least time that any start can take: the driver allocates that many bytes of texture,
// and copies finished texels into it, a whole layer with each call.
static double time_driver(uint64_t bytes) {
    enum { LAYER_SIDE = 512, LAYER_BYTES = LAYER_SIDE * LAYER_SIDE * sizeof(Rgba) };
    const GLsizei layers = (GLsizei)(bytes / LAYER_BYTES);
    TestImage texels = test_image_solid(LAYER_SIDE, LAYER_SIDE, WHITE);
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, 0);
    const double start = start_round();
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, LAYER_SIDE, LAYER_SIDE, layers, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, NULL);
    for (GLint layer = 0; layer < layers; layer++)
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, layer, LAYER_SIDE, LAYER_SIDE, 1, GL_RGBA,
                        GL_UNSIGNED_BYTE, texels.pixels);
    const double ms = finished_ms() - start;
    glDeleteTextures(1, &texture);
    test_image_free(&texels);
    return ms;
}

static void time_large(const char *folder) {
    Services *services = start_services(folder, false);
    wisp_sprite sprite;
    const double start = start_round();
    wisp_load_sprite(services->library, "large.apng", WISP_LOAD_ON_DEMAND, &sprite);
    double longest = now_ms() - start;
    while (wisp_count_pending_loads(services->library) > 0) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
        const double before = now_ms();
        wisp_poll_load(services->library, NULL);
        longest = fmax(longest, now_ms() - before);
    }
    assert_int_equal(wisp_get_state(services->library, sprite), WISP_STATE_READY);
    printf("A 20 MB APNG loads in %.0f ms; the longest call on the asking thread is %.2f ms\n",
           now_ms() - start, longest);
    services_stop(services);
    free(services);
}

int main(int argc, char **argv) {
    HeadlessContext headless = {0};
    require(headless_open(&headless, PROFILE_CORE) && gladLoadGLUserPtr(headless_load_gl, NULL),
            "cannot get OpenGL 3.3 through EGL");
    char *folder = string_format("%s-files", argv[0]);
    Strings names = make_files(folder);
    if (argc > 2)
        strings_free(&names);
    for (int i = 2; i < argc; i++)
        MUST_PUSH(names, must(realpath(argv[i], NULL)));
    StartTimes cold = {.loaded = INFINITY, .uploaded = INFINITY, .processor = INFINITY},
               warm = cold;
    double driver = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        time_start(folder, &names, false, &cold);
        time_start(folder, &names, true, &warm);
        driver = fmin(driver, time_driver(warm.page_bytes));
    }
    printf("%3zu sprites, in ms    cold     warm  ratio\n", names.count);
    printf("until loaded      %8.0f %8.0f %6.1f\n", cold.loaded, warm.loaded,
           cold.loaded / warm.loaded);
    printf("until uploaded    %8.0f %8.0f %6.1f\n", cold.uploaded, warm.uploaded,
           cold.uploaded / warm.uploaded);
    printf("processor time    %8.0f %8.0f %6.1f\n", cold.processor, warm.processor,
           cold.processor / warm.processor);
    printf("The driver alone takes %.0f ms to fill the %.0f MB of pages\n", driver,
           (double)warm.page_bytes / 1e6);
    time_large(folder);
    strings_free(&names);
    free(folder);
    headless_close(&headless);
    return 0;
}
