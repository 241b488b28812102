// Measures the memory budget in a host that only draws frames: what is allocated under a cap, the
// longest frame of a refit, and the program's peak memory on long animations. It writes its files
// on the first run.
#define _DEFAULT_SOURCE // NOLINT: for wait4
#include "encoders/animation.h"
#include "engine/platform/disk.h"
#include "engine/platform/jobs.h"
#include "tests/bench/support/frames.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MIB = 1 << 20, SMALL_FILES = 150, LARGE_FILES = 4 };

typedef struct FilmShape {
    int32_t width, height;
    uint32_t frames;
} FilmShape;

static const char *folder;

// Bands of 64 colours that drift past each other. No two images are alike.
static void paint_bands(Rgba *pixels, FilmShape shape, uint32_t seed, uint32_t frame) {
    for (uint32_t y = 0; y < (uint32_t)shape.height; y++) {
        for (uint32_t x = 0; x < (uint32_t)shape.width; x++) {
            const uint32_t band = ((x + 3 * frame) / 24 ^ (y + seed + frame / 8) / 16) % 64;
            *pixels++ =
                RGB((uint8_t)(band * 4), (uint8_t)(band * 37), (uint8_t)(seed + frame / 64));
        }
    }
}

static void write_film(const char *path, FilmShape shape, uint32_t seed) {
    Writer file = {0};
    TestImage canvas = test_image_blank(shape.width, shape.height, 1);
    AnimationEncoder *encoder = animation_begin(
        &file, &(AnimationPlan){ANIMATION_GIF, shape.width, shape.height, .count = shape.frames});
    for (uint32_t frame = 0; frame < shape.frames; frame++) {
        paint_bands((Rgba *)canvas.pixels, shape, seed, frame);
        animation_add(encoder, canvas.pixels, 100);
    }
    animation_end_in_place(encoder, 0);
    require(disk_replace(path, &file, false), "cannot write %s", path);
    test_image_free(&canvas);
    writer_free(&file);
}

// Returns the GIF's path, which the caller frees. Another process writes it, because the program's
// peak memory would count this one's.
static char *make_film(FilmShape shape, uint32_t seed) {
    char *path =
        string_format("%s/%dx%dx%u-%u.gif", folder, shape.width, shape.height, shape.frames, seed);
    if (!disk_is_file(path) && fork() == 0) {
        write_film(path, shape, seed);
        _exit(0);
    }
    wait(NULL);
    return path;
}

// Runs the program in a shell, with an empty cache, and returns its peak resident memory in MB.
static double peak_mb(const char *program, const char *before, const char *file,
                      const char *after) {
    char *command = string_format("cd '%s' && rm -rf user out && exec '%s' %s %s %s >/dev/null",
                                  folder, program, before, text_base_name(file), after);
    const pid_t child = fork();
    if (child == 0)
        _exit(execl("/bin/sh", "sh", "-c", command, (char *)NULL));
    int status;
    struct rusage usage;
    require(wait4(child, &status, 0, &usage) == child && status == 0, "%s failed", command);
    free(command);
    return (double)usage.ru_maxrss * 1024 / 1e6;
}

static void measure_peaks(const char *program) {
    static const char ENGINE[] = "-headless -userdir user +map void", END[] = "+wait </dev/null";
    static const FilmShape SHAPES[] = {{1920, 1080, 100}, {3840, 2160, 24}, {480, 270, 2000}};
    char *spawn = string_format("%s +spawn", ENGINE);
    const double empty = peak_mb(program, ENGINE, "", END);
    printf("\nPeak memory in MB; the empty engine takes %.0f\n", empty);
    puts("GIF                  engine above empty   info  export");
    for (const FilmShape *shape = SHAPES; shape < SHAPES + COUNT_OF(SHAPES); shape++) {
        char *path = make_film(*shape, 0);
        printf("%4d x %4d x %4u %20.0f", shape->width, shape->height, shape->frames,
               peak_mb(program, spawn, path, END) - empty);
        printf(" %6.0f", peak_mb(program, "info", path, ""));
        printf(" %7.0f\n", peak_mb(program, "export", path, "out/"));
        free(path);
    }
    free(spawn);
}

static wisp_sprite load_film(FilmShape shape, uint32_t seed) {
    char *path = make_film(shape, seed);
    wisp_sprite sprite = {0};
    require(bench_put_file(path) && wisp_load_sprite(library, path, 0, &sprite) == WISP_OK, "%s",
            take_log());
    free(path);
    return sprite;
}

static void report_times(const FrameScene *scene, const char *label, FrameTimes times) {
    const wisp_stats *stats = wisp_get_stats(scene->renderer);
    printf("%-26s %6.1f %9.1f %7d %8.1f %6.1f %8.1f\n", label, (double)stats->texture_bytes / MIB,
           (double)stats->allocated_bytes / MIB, times.count, times.longest_ms,
           times.longest_ms / scene->usual_ms, times.longest_thread_ms);
}

static void report_frames(FrameScene *scene, const char *label, const wisp_options *options) {
    wisp_set_options(scene->renderer, options);
    report_times(scene, label, frame_scene_settle(scene, 1));
}

// Frames in which nothing changes show how much the machine itself varies.
static void report_start(FrameScene *scene, const char *label, const wisp_options *options) {
    enum { FRAMES = 300 };
    frame_scene_sync(scene, options);
    report_times(scene, label, frame_scene_settle(scene, FRAMES));
}

static void measure_caps(FrameScene *scene, wisp_options options) {
    wisp_sprite sprites[SMALL_FILES];
    for (uint32_t i = 0; i < SMALL_FILES; i++)
        sprites[i] = load_film((FilmShape){100 + (int32_t)i, 250 - (int32_t)i, 12}, i);
    report_start(scene, "150 GIFs", &options);
    const uint64_t caps[] = {32, 4, 1024};
    for (size_t i = 0; i < COUNT_OF(caps); i++) {
        char *label = string_format("  a total of %d MiB", (int)caps[i]);
        options.sprite_memory_total = caps[i] * MIB;
        report_frames(scene, label, &options);
        free(label);
    }
    for (uint32_t i = 0; i < SMALL_FILES; i++)
        if (i % 4 != 0)
            wisp_unload_sprite(library, sprites[i]);
    report_frames(scene, "  three in four unloaded", &options);
    for (uint32_t i = 0; i < SMALL_FILES; i += 4)
        wisp_unload_sprite(library, sprites[i]);
}

static void measure_refits(FrameScene *scene, wisp_options options) {
    wisp_sprite sprite = {0};
    for (uint32_t i = 0; i < LARGE_FILES; i++)
        sprite = load_film((FilmShape){1280, 720, 40}, i);
    report_start(scene, "4 GIFs of 1280 x 720 x 40", &options);
    wisp_request_setting(library, sprite, "colorKey", "[0, 0, 3]");
    report_frames(scene, "  colorKey on one", &options);
    options.sprite_memory = 16 * (uint64_t)MIB;
    report_frames(scene, "  16 MiB each", &options);
    options.sprite_memory = 64 * (uint64_t)MIB;
    report_frames(scene, "  64 MiB each", &options);
    const double start = now_ms();
    wisp_set_setting(library, sprite, "scale", "0.5");
    wisp_sync_sprites(scene->renderer);
    printf("Setting the scale of one, with the sync, takes %.2f ms\n", now_ms() - start);
}

// A second argument picks one part: "peaks" or "frames".
int main(int argc, char **argv) {
    require(argc > 1, "give the path of the wisp program");
    char *files = string_format("%s-files", argv[0]), *program = path_real(argv[1]);
    folder = files;
    require(disk_make_folders(folder), "cannot make %s", folder);
    if (argc < 3 || strcmp(argv[2], "peaks") == 0) // first, as a child inherits this one's peak
        measure_peaks(program);
    if (argc < 3 || strcmp(argv[2], "frames") == 0) {
        wisp_host host = {0};
        jobs_serve_host(&host);
        FrameScene scene = frame_scene_open("The memory budget: MiB and ms", host);
        wisp_options options = wisp_default_options();
        options.sprite_compression = WISP_COMPRESS_TO_FIT;
        options.spare_bytes = 40 * (uint64_t)MIB;
        puts("                             used allocated  frames  longest  ratio   thread");
        measure_caps(&scene, options);
        measure_refits(&scene, options);
        printf("The usual frame takes %.1f ms\n", scene.usual_ms);
        frame_scene_close(&scene);
        jobs_stop_threads();
    }
    free(program);
    free(files);
    return 0;
}
