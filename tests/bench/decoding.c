// Times the way from a file's bytes to its pixels on one core, against ffmpeg's decoder for GIF and
// APNG and libwebp's for WebP. It then loads many files at once on every core. ffmpeg makes the
// files on the first run. Any arguments after the first name other files to time instead.
#include "engine/platform/disk.h"
#include "engine/platform/jobs.h"
#include "renderer/atlas/layout.h"
#include "renderer/atlas/mips.h"
#include "sprites/library/library.h"
#include "tests/bench/loading.h"

#include <SDL_cpuinfo.h>
#include <webp/demux.h>

enum { ROUNDS = 5, COPIES = 64 };

#define FRACTAL(size) "-f lavfi -i \"mandelbrot=s=" size ":r=20:end_pts=40,trim=end_frame=40"
#define FOOTAGE FRACTAL("480x360") "\""
#define CARTOON "-f lavfi -i testsrc2=s=480x360:r=20:d=2"
#define ORB                                                                                        \
    FRACTAL("128x128")                                                                             \
    ",format=rgba,geq=r='r(X,Y)':g='g(X,Y)':b='b(X,Y)':a='clip(900-16*hypot(X-64,Y-64),0,255)'\""
#define TO_GIF " -vf 'split[a][b];[a]palettegen[p];[b][p]paletteuse'"

static const struct {
    const char *name, *recipe;
} SAMPLES[] = {
    {"orb.gif", ORB TO_GIF},
    {"cartoon.gif", CARTOON TO_GIF},
    {"footage.gif", FOOTAGE TO_GIF},
    {"orb.apng", ORB " -pred mixed"},
    {"cartoon.apng", CARTOON " -pix_fmt rgba -pred mixed"},
    {"footage.apng", FOOTAGE " -pix_fmt rgb24 -pred mixed"},
    {"orb.webp", ORB " -c:v libwebp_anim -lossless 1 -compression_level 1"},
    {"footage.webp", FOOTAGE " -c:v libwebp_anim -compression_level 1"},
};

static wisp_file sample; // the file that is read for every name that has no dot

// Runs the command and frees it. Returns the milliseconds that ffmpeg reports for its decoder's
// calls, or NAN if it fails.
static double run_ffmpeg(char *command) {
    FILE *output = popen(command, "r"); // NOLINT(cert-env33-c): the recipes are shell words
    require(output, "cannot run %s", command);
    double total_us = 0;
    for (char line[512]; fgets(line, sizeof line, output);)
        if (strstr(line, " real decode_video") && strstr(line, " sys "))
            total_us += strtod(strstr(line, " sys ") + strlen(" sys "), NULL);
    free(command);
    return pclose(output) == 0 ? total_us / 1000 : NAN;
}

static double time_libwebp(void) {
    const double start = start_round();
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(&(WebPData){sample.data, sample.size}, NULL);
    uint8_t *pixels;
    for (int time; WebPAnimDecoderHasMoreFrames(decoder);)
        assert_true(WebPAnimDecoderGetNext(decoder, &pixels, &time));
    WebPAnimDecoderDelete(decoder);
    return now_ms() - start;
}

static double time_peer(const char *path) {
    if (text_ends_with_nocase(path, ".webp"))
        return time_libwebp();
    return run_ffmpeg(
        string_format("ffmpeg -nostdin -benchmark_all -threads 1 -i '%s' -f null - 2>&1", path));
}

static wisp_status read_sample(void *user, const char *name, size_t max_size, wisp_file *file) {
    (void)user, (void)max_size;
    *file = sample;
    return strchr(name, '.') ? WISP_ERROR_NOT_FOUND : WISP_OK;
}

// Makes the premultiplied texels of every mip level that the atlas keeps.
static void make_texels(const Sprite *sprite) {
    const bool is_cutout = sprite->info.blend == WISP_BLEND_ALPHA_TEST;
    Rgba *texels = NULL;
    for (size_t i = 0; i < sprite->images.count; i++) {
        const Image *image = &sprite->images.items[i];
        if (image->trim.width == 0)
            continue;
        texels = must(realloc(texels, sizeof(Rgba) * image->info.width * image->info.height));
        MipLevel level = mip_first(image, is_cutout);
        for (uint32_t mip = 0;
             mip < MIP_LEVELS &&
             mip_reduce_to(&level, mip, &(UploadBudget){UNLIMITED_UPLOAD}) == UPLOAD_DONE;
             mip++)
            mip_read(&level, level.rect, texels);
        mip_free(&level);
    }
    free(texels);
}

static void compare(const char *path) {
    assert_int_equal(disk_read(path, MAX_FILE_BYTES, &sample), WISP_OK);
    double peer = INFINITY, trimmed = INFINITY, with_mips = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        peer = fmin(peer, time_peer(path));
        wisp_sprite sprite;
        wisp_create_library(&(wisp_host){.read_file = read_sample}, &library);
        const double start = start_round();
        assert_int_equal(wisp_load_sprite(library, "art", WISP_LOAD_KEEP_PIXELS, &sprite), WISP_OK);
        trimmed = fmin(trimmed, now_ms() - start);
        make_texels(library_asset(library, sprite)->sprite);
        with_mips = fmin(with_mips, now_ms() - start);
        wisp_destroy_library(library);
    }
    printf("%-16s %8.2f %9.2f %6.2f %10.2f %6.2f\n", text_base_name(path), peer, trimmed,
           trimmed / peer, with_mips, with_mips / peer);
    free((void *)sample.data);
}

static double time_copies(const wisp_host *host) {
    wisp_create_library(host, &library);
    const double start = start_round();
    for (int i = 0; i < COPIES; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        wisp_load_sprite(library, name, WISP_LOAD_ON_DEMAND, &(wisp_sprite){0});
    }
    wisp_finish_loads(library);
    const double spent = now_ms() - start;
    wisp_destroy_library(library);
    return spent;
}

static void compare_core_counts(const char *path) {
    assert_int_equal(disk_read(path, MAX_FILE_BYTES, &sample), WISP_OK);
    const wisp_host alone = {.read_file = read_sample};
    wisp_host helped = alone;
    jobs_serve_host(&helped);
    helped.run_jobs = NULL; // this measures whole files in parallel, and not the parts of one
    double one = INFINITY, all = INFINITY;
    for (int round = 0; round < 2; round++) {
        one = fmin(one, time_copies(&alone));
        all = fmin(all, time_copies(&helped));
    }
    printf("%d of %s: %.0f ms on one core, %.0f ms on %d: %.2f times as fast\n", COPIES,
           text_base_name(path), one, all, SDL_GetCPUCount(), one / all);
    free((void *)sample.data);
}

// Returns false if ffmpeg is missing or cannot make a file.
static bool make_samples(const char *program, Strings *paths) {
    for (size_t i = 0; i < COUNT_OF(SAMPLES); i++) {
        MUST_PUSH(*paths, string_format("%s-files/%s", program, SAMPLES[i].name));
        if (!disk_is_file(paths->items[i]) &&
            isnan(run_ffmpeg(string_format("mkdir -p '%s-files' && cd '%s-files' && ffmpeg "
                                           "-nostdin -v error -y %s new-%s && mv new-%s %s",
                                           program, program, SAMPLES[i].recipe, SAMPLES[i].name,
                                           SAMPLES[i].name, SAMPLES[i].name))))
            return false;
    }
    return true;
}

int main(int argc, char **argv) {
    Strings paths = {0};
    for (int i = 2; i < argc; i++)
        MUST_PUSH(paths, string_copy(argv[i]));
    if (argc > 2 || make_samples(argv[0], &paths)) {
        printf("Decoding, in ms      peer   trimmed  ratio  with mips  ratio\n");
        for (size_t i = 0; i < paths.count; i++)
            compare(paths.items[i]);
        compare_core_counts(paths.items[0]);
    } else {
        printf("Decoding is not measured: it needs ffmpeg, with libwebp.\n");
    }
    strings_free(&paths);
    return 0;
}
