#include "engine/selftest/selftest.h"

#include "engine/selftest/scenes.h"

#include <SDL.h>
#include <cglm/cglm.h>
#include <glad/gl.h>

enum { TIMED_FRAMES = 15, TOLERANCE = 4 };

// One scene with all that draws it.
typedef struct SceneRun {
    KnownFrame frame;
    wisp_renderer *renderer;
    wisp_world *world;
    wisp_set *set;
} SceneRun;

static void print_message(void *log, wisp_log_level level, const char *message) {
    if (level != WISP_LOG_INFO)
        log_print(log, "  %s", message);
}

static wisp_view make_view(void) {
    mat4 to_eye, projection;
    glm_lookat(GLM_VEC3_ZERO, GLM_XUP, GLM_ZUP, to_eye);
    glm_perspective(GLM_PI_2f, 1, 4, 4096, projection);
    wisp_view view = {.viewport = {0, 0, SELFTEST_SIDE, SELFTEST_SIDE}};
    memcpy(view.view, to_eye, sizeof view.view);
    memcpy(view.projection, projection, sizeof view.projection);
    return view;
}

static bool move_into_set(SceneRun *run) {
    bool is_added = wisp_create_set(run->renderer, &run->set) == WISP_OK;
    for (size_t i = 0; is_added && i < run->frame.entities.count; i++)
        is_added = wisp_add_member(run->set, &run->frame.entities.items[i], NULL) == WISP_OK;
    run->frame.entities.count = 0;
    run->frame.view.sets = &run->set;
    run->frame.view.set_count = 1;
    return is_added;
}

// Stop the run even if this fails.
static bool start_run(SceneRun *run, const KnownScene *scene, const Display *display, Log *log) {
    *run = (SceneRun){.frame = {.options = wisp_default_options(), .view = make_view()}};
    wisp_host host = known_files_host();
    host.user = log;
    host.log = print_message;
    MUST(wisp_create_library(&host, &run->frame.library) == WISP_OK);
    scene->build(&run->frame);
    const wisp_renderer_desc desc = {.library = run->frame.library, .load_gl = display->load_gl};
    return wisp_create_renderer(&desc, &run->renderer) == WISP_OK &&
           wisp_set_options(run->renderer, &run->frame.options) == WISP_OK &&
           wisp_sync_sprites(run->renderer) == WISP_OK &&
           (!run->frame.uses_set || move_into_set(run)) &&
           (!run->frame.world ||
            wisp_create_world(run->renderer, run->frame.world, &run->world) == WISP_OK);
}

static void stop_run(SceneRun *run) {
    if (run->set)
        wisp_destroy_set(run->renderer, run->set);
    if (run->world)
        wisp_destroy_world(run->renderer, run->world);
    wisp_destroy_renderer(run->renderer);
    wisp_destroy_library(run->frame.library);
    free(run->frame.entities.items);
}

// Returns the milliseconds until the driver had finished, or -1 if a call failed.
static double draw(const SceneRun *run) {
    const KnownFrame *frame = &run->frame;
    const double start = real_seconds();
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    const bool succeeded =
        wisp_prepare_frame(run->renderer, &frame->view, frame->entities.items,
                           frame->entities.count) == WISP_OK &&
        wisp_draw_shadows(run->renderer, run->world) == WISP_OK &&
        wisp_draw_cutouts(run->renderer) == WISP_OK &&
        (!run->world || wisp_draw_world(run->renderer, run->world, &(uint32_t){0}, 1) == WISP_OK) &&
        wisp_draw_blended(run->renderer) == WISP_OK &&
        wisp_draw_2d(run->renderer, frame->view.viewport, &frame->picture,
                     frame->picture.width > 0) == WISP_OK;
    glFinish();
    return succeeded ? (real_seconds() - start) * 1000 : -1;
}

// Writes what is wrong with the picture, if anything.
static void find_faults(const KnownScene *scene, Writer *faults) {
    Rgba *picture = must(read_framebuffer(SELFTEST_SIDE, SELFTEST_SIDE));
    for (size_t i = 0; i < COUNT_OF(scene->pixels); i++) {
        const KnownPixel *known = &scene->pixels[i];
        const Rgba got = picture[known->y * SELFTEST_SIDE + known->x];
        if (abs(got.r - known->rgb[0]) > TOLERANCE || abs(got.g - known->rgb[1]) > TOLERANCE ||
            abs(got.b - known->rgb[2]) > TOLERANCE)
            write_format(faults, "; pixel %d, %d is %d %d %d, not %d %d %d", known->x, known->y,
                         got.r, got.g, got.b, known->rgb[0], known->rgb[1], known->rgb[2]);
    }
    free(picture);
    const GLenum error = glGetError();
    if (error != GL_NO_ERROR)
        write_format(faults, "; OpenGL error 0x%x", error);
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static bool check_scene(const KnownScene *scene, const Display *display, Log *log) {
    SceneRun run;
    const double first = start_run(&run, scene, display, log) ? draw(&run) : -1;
    double later[TIMED_FRAMES] = {-1};
    for (size_t i = 0; first >= 0 && i < TIMED_FRAMES; i++)
        later[i] = draw(&run);
    qsort(later, TIMED_FRAMES, sizeof *later, compare_doubles);
    Writer faults = {0};
    if (later[0] < 0)
        write_text(&faults, "; it could not be drawn");
    else
        find_faults(scene, &faults);
    const bool passed = faults.size == 0;
    log_print(log, "%-15s %-6s %8.2f %8.2f%s", scene->name, passed ? "ok" : "FAILED",
              fmax(first, 0), later[TIMED_FRAMES / 2], writer_text(&faults));
    writer_free(&faults);
    stop_run(&run);
    return passed;
}

uint32_t selftest_check_scenes(const Display *display, Log *log) {
    Offscreen target = {0};
    offscreen_create(&target, SELFTEST_SIDE, SELFTEST_SIDE, 0); // Without it, every scene fails.
    log_print(log, "%-15s %-6s %8s %8s", "Scene", "", "First ms", "Then ms");
    uint32_t failed = 0;
    for (const KnownScene *scene = KNOWN_SCENES; scene->name; scene++)
        failed += !check_scene(scene, display, log);
    offscreen_destroy(&target);
    return failed;
}

static int gl_integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

static void print_machine(const Display *display, Log *log) {
    SDL_version sdl;
    SDL_GetVersion(&sdl);
    log_print(log, "wisp %s on %s with %d cores; SDL %d.%d.%d, %s", wisp_version(),
              SDL_GetPlatform(), SDL_GetCPUCount(), sdl.major, sdl.minor, sdl.patch,
              display->window ? SDL_GetCurrentVideoDriver() : "headless");
    log_print(log, "Driver: %s, by %s", glGetString(GL_RENDERER), glGetString(GL_VENDOR));
    log_print(log, "OpenGL %s; GLSL %s", glGetString(GL_VERSION),
              glGetString(GL_SHADING_LANGUAGE_VERSION));
    log_print(log, "Textures of up to %d texels a side and %d layers; up to %d samples",
              gl_integer(GL_MAX_TEXTURE_SIZE), gl_integer(GL_MAX_ARRAY_TEXTURE_LAYERS),
              gl_integer(GL_MAX_SAMPLES));
}

// The window's driver is the one that a user draws with, and EGL may choose another.
static bool open_any_display(Display *display, Flags flags, Log *log) {
    const bool is_open = display_open(display, &flags, log);
    if (is_open || flags.headless)
        return is_open;
    display_close(display);
    flags.headless = true;
    return display_open(display, &flags, log);
}

int run_selftest(const Flags *flags) {
    Log *log = must(calloc(1, sizeof *log));
    Display display;
    bool passed = open_any_display(&display, *flags, log);
    if (passed) {
        print_machine(&display, log);
        const uint32_t failed = selftest_check_scenes(&display, log);
        passed = failed == 0;
        if (passed)
            log_print(log, "All scenes are right.");
        else
            log_print(log, "Wrong scenes: %u. Please paste all of this into a bug report.", failed);
    }
    display_close(&display);
    log_clear(log);
    free(log);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
