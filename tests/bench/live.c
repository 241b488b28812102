// Measures live reloading while it runs frames as a window does: how soon a save shows, how much a
// large load slows the frames meanwhile, and whether reloading leaks memory.
#include "engine/app/app.h"
#include "engine/platform/jobs.h"
#include "engine/runtime/frame.h"
#include "engine/runtime/reload.h"
#include "engine/runtime/scripts.h"
#include "tests/program/run.h"

#include <glad/gl.h>
#include <malloc.h>
#include <unistd.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    TRIES = 5,
    BASELINE_FRAMES = 40,
    RELOADS = 1000,
    FIRST_RELOADS = 10
};

static const double TIMEOUT_SECONDS = 60, LOOP_SECONDS = 0.3;

static Engine engine;

// Returns how many seconds the frame took.
static double run_frame(void) {
    const double start = real_seconds();
    engine_poll_files(&engine);
    engine_advance(&engine, 1.0 / TICKS_PER_SECOND);
    draw_frame(&engine, DRAW_WITH_HUD);
    glFinish();
    return real_seconds() - start;
}

static void give_up_after(double start) {
    if (real_seconds() - start < TIMEOUT_SECONDS)
        return;
    fputs("live: the change never showed\n", stderr);
    exit(EXIT_FAILURE);
}

// Reads a pixel near the middle of the frame, but clear of the crosshair.
static Rgba middle(void) {
    Rgba pixel;
    glReadPixels(WIDTH / 2 + 24, HEIGHT / 2 + 24, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
    return pixel;
}

static void settle(const char *commands) {
    engine_run(&engine, commands, NULL);
    engine_await_files(&engine);
    for (int i = 0; i < 3; i++)
        run_frame();
}

static int compare_seconds(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double usual_frame(void) {
    double seconds[BASELINE_FRAMES];
    for (int i = 0; i < BASELINE_FRAMES; i++)
        seconds[i] = run_frame();
    qsort(seconds, BASELINE_FRAMES, sizeof *seconds, compare_seconds);
    return seconds[BASELINE_FRAMES / 2];
}

typedef struct ChangeTiming {
    double seconds, longest_frame;
} ChangeTiming;

static ChangeTiming until_the_middle_is(Rgba color) {
    const double start = real_seconds();
    ChangeTiming wait = {0};
    do {
        wait.longest_frame = fmax(wait.longest_frame, run_frame());
        give_up_after(start);
    } while (color_difference(middle(), color) > 60); // the map's fog tints it a little
    wait.seconds = real_seconds() - start;
    return wait;
}

// Makes an image of noise, which does not compress, around a block of one colour.
static Writer animation(int32_t side, uint32_t count, Rgba color, uint64_t seed) {
    TestImage picture = test_image_noise(side, side, count, seed);
    for (uint32_t i = 0; i < count; i++)
        test_image_fill(&picture, i, RECT(side * 3 / 8, side * 3 / 8, side / 4, side / 4), color);
    return test_image_encode(picture, encode_png);
}

static void time_sprite_saves(void) {
    double sprite = 0, settings = 0;
    for (int i = 0; i < TRIES; i++) {
        const Rgba color = i % 2 ? RED : GREEN;
        save_file("user/gfx/it.png", animation(256, 12, color, (uint64_t)i));
        sprite = fmax(sprite, until_the_middle_is(color).seconds);
    }
    for (int i = 0; i < TRIES; i++) {
        // The first save moves the origin, and with it the picture, aside. The second undoes that,
        // and has taken effect when the green block covers the middle again.
        save_quoted("user/gfx/it.png.json", "{'scale': 0.25, 'origin': [9999, 0]}");
        settle("");
        save_quoted("user/gfx/it.png.json", "{'scale': 0.25}");
        settings = fmax(settings, until_the_middle_is(GREEN).seconds);
    }
    printf("a saved sprite (12 images of 256 x 256) shows in  %4.0f ms\n", sprite * 1000);
    printf("a saved settings file shows in                    %4.0f ms\n", settings * 1000);
}

// Each save adds a light, because after a change that leaves the lights alone the baked light would
// come from the cache.
static void time_map_saves(const char *text) {
    double shown = 0, baked = 0;
    for (int i = 0; i < 2; i++) {
        const Map *before = engine.level.map;
        char *changed =
            string_format("%s{\n\"classname\" \"light\"\n\"origin\" \"%.0f %.0f %d\"\n}\n", text,
                          before->start.x, before->start.y, (int)before->start.z + i);
        const size_t entities = before->entities.count;
        save_text("user/maps/showcase.map", i == 0 ? changed : text);
        free(changed);
        const double start = real_seconds();
        for (; engine.level.map->entities.count == entities; give_up_after(start))
            run_frame();
        shown = fmax(shown, real_seconds() - start);
        for (; engine.level.map->has_preview_light; give_up_after(start))
            run_frame();
        baked = fmax(baked, real_seconds() - start);
    }
    printf("the saved showcase.map shows in                   %4.0f ms, and is baked in %.1f s\n",
           shown * 1000, baked);
}

static void spin(void *until, uint32_t index) {
    (void)index;
    while (real_seconds() < *(const double *)until) {
    }
}

// A software renderer uses every core, so even a worker in an empty loop slows it down.
static double longest_frame_beside_a_loop(void) {
    double until = real_seconds() + LOOP_SECONDS, longest = 0;
    Task *task = task_start(PRIORITY_LOW, spin, &until);
    while (real_seconds() < until)
        longest = fmax(longest, run_frame());
    task_finish(task);
    return longest;
}

static void print_ratios(const char *label, double ratios[TRIES]) {
    qsort(ratios, TRIES, sizeof *ratios, compare_seconds);
    printf("%-49s %.2f times the usual (%.2f to %.2f)\n", label, ratios[TRIES / 2], ratios[0],
           ratios[TRIES - 1]);
}

static void time_large_loads(void) {
    double loading[TRIES], looping[TRIES], seconds = 0, megabytes = 0;
    for (int i = 0; i < TRIES; i++) {
        save_file("user/gfx/it.png", animation(64, 1, RED, 0));
        settle("");
        const Writer file = animation(512, 24, BLUE, (uint64_t)i);
        const double usual = usual_frame();
        megabytes = (double)file.size / 1e6;
        looping[i] = longest_frame_beside_a_loop() / usual;
        save_file("user/gfx/it.png", file);
        const ChangeTiming wait = until_the_middle_is(BLUE);
        loading[i] = wait.longest_frame / usual;
        seconds = fmax(seconds, wait.seconds);
    }
    printf("a %.0f MB animation shows in                        %4.0f ms\n", megabytes,
           seconds * 1000);
    print_ratios("the longest frame meanwhile, in the median try, is", loading);
    print_ratios("and beside a worker in an empty loop", looping);
}

static void print_memory(int reloads) {
    malloc_trim(0);
    char *statm = read_text("/proc/self/statm");
    const double resident = strtod(strchr(statm, ' '), NULL) * (double)sysconf(_SC_PAGESIZE);
    free(statm);
    const wisp_stats *stats = wisp_get_stats(engine.screen.renderer);
    printf("after %4d reloads: %.1f MiB resident, %.2f MiB of textures on %.1f MiB of pages\n",
           reloads, resident / (1 << 20), (double)stats->texture_bytes / (1 << 20),
           (double)stats->allocated_bytes / (1 << 20));
}

static void measure_reloads(void) {
    for (int i = 1; i <= RELOADS; i++) {
        save_file("user/gfx/it.png", animation(64 + 8 * (i % FIRST_RELOADS), 4, RED, (uint64_t)i));
        engine_await_files(&engine);
        if (i % FIRST_RELOADS == 0)
            run_frame();
        if (i == FIRST_RELOADS || i == RELOADS)
            print_memory(i);
    }
}

int main(int argc, char **argv) {
    if (argc < 2 || setenv("WISP", argv[1], true) != 0 || folder_set_up(NULL) != 0)
        return EXIT_FAILURE;
    save_file("user/gfx/it.png", animation(256, 12, RED, 0));
    save_quoted("user/gfx/it.png.json", "{'scale': 0.25}");
    engine.services.log.is_silent = true;
    const Flags flags = {.userdir = "user", .width = WIDTH, .height = HEIGHT, .headless = true};
    wisp_file map = {0};
    const bool started =
        engine_start(&engine, &flags) &&
        search_path_read(&engine.services.files, "maps/showcase.map", SIZE_MAX, &map) == WISP_OK;
    if (started) {
        printf("Live files, in the showcase at %d x %d on %s; the slowest of each\n", WIDTH, HEIGHT,
               glGetString(GL_RENDERER));
        engine.is_real_time = true;
        char *text = string_prefix(map.data, map.size);
        settle("map showcase; noclip; spawn it.png");
        time_sprite_saves();
        time_map_saves(text);
        save_quoted("user/gfx/it.png.json", "{'scale': 0.125}");
        settle("");
        time_large_loads();
        settle("map void; spawn it.png");
        measure_reloads();
        free(text);
    }
    free((void *)map.data);
    engine_stop(&engine);
    return folder_tear_down(NULL) == 0 && started ? EXIT_SUCCESS : EXIT_FAILURE;
}
