// Drivers that are too old or missing, and the check that makes OpenGL errors fatal.
#include "engine/platform/display.h"
#include "engine/platform/gl_debug.h"
#include "tests/program/run.h"
#include "tests/support/fixture.h"

#include <glad/gl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// A driver reads its environment once, so each case gets a process. What that prints to standard
// error is left in the file "err". Returns its wait status.
static int run_apart(const char *variable, const char *value, void (*body)(void)) {
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        setenv(variable, value, true);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        if (freopen("err", "w", stderr) && setvbuf(stderr, NULL, _IONBF, 0) == 0)
            body();
        _exit(0);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    set_outcome((Outcome){.err = read_text("err")});
    return status;
}

static void make_gl_error(void) {
    static Log log;
    Display display;
    if (display_open(&display, &(Flags){.width = 8, .height = 8, .headless = true}, &log))
        glEnable(0);
}

TEST(an_error_is_fatal_only_when_asked) {
    const int status = run_apart("WISP_GL_DEBUG", "1", make_gl_error);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
    assert_contains(ran.err, "wisp: OpenGL error: ");
    assert_int_equal(run_apart("WISP_GL_DEBUG", "0", make_gl_error), 0);
    assert_string_equal(ran.err, "");
}

// At 240 Hz a refresh takes 4.17 ms. A frame and its pause must fit in one.
TEST(a_quick_frame_never_sleeps_past_the_next_refresh) {
    static const int32_t RATES[] = {60, 144, 240, 360, 500};
    for (size_t i = 0; i < COUNT_OF(RATES); i++)
        for (int tenths = 0; tenths * 1e-4 < 1.0 / RATES[i]; tenths++)
            assert_true(tenths * 1e-4 + idle_milliseconds(tenths * 1e-4, RATES[i]) * 1e-3 <
                        1.0 / RATES[i]);
    assert_int_equal(idle_milliseconds(0.0005, 0), 3); // up to 4 ms
    assert_int_equal(idle_milliseconds(0.02, 60), 0);
}

TEST(the_suite_asks_for_that) {
    assert_true(gl_debug_is_wanted());
}

// Other makers' drivers ignore MESA_GL_VERSION_OVERRIDE.
static int keep_to_mesa(void **state) {
    (void)state;
    static const char MESA[] = "/usr/share/glvnd/egl_vendor.d/50_mesa.json";
    return exists(MESA) ? setenv("__EGL_VENDOR_LIBRARY_FILENAMES", MESA, true) : 0;
}

static void run_program(void) {
    const int status = run_wisp("-headless +quit", "");
    fprintf(stderr, "status %d: %s", status, ran.err);
}

TEST(the_program_says_what_an_old_driver_has) {
    assert_int_equal(run_apart("MESA_GL_VERSION_OVERRIDE", "2.1", run_program), 0);
    assert_contains(ran.err, "status 1: ");
    assert_contains(ran.err, "needs OpenGL 3.3, and this machine has 2.1 Mesa");
    assert_int_equal(run_apart("MESA_GL_VERSION_OVERRIDE", "3.2", run_program), 0);
    assert_contains(ran.err, "this machine has 3.2");
}

TEST(the_program_says_when_there_is_no_driver) {
    assert_int_equal(run_apart("__EGL_VENDOR_LIBRARY_FILENAMES", "none", run_program), 0);
    assert_contains(ran.err, "status 1: ");
    assert_contains(ran.err, "EGL has no driver");
}

static void try_renderer(void) {
    fixture_set_up(NULL);
    wisp_renderer *renderer;
    const wisp_status status = wisp_create_renderer(
        &(wisp_renderer_desc){.library = library, .load_gl = headless_load_gl}, &renderer);
    fprintf(stderr, "%s: %s", wisp_status_name(status), take_log());
}

static void try_without_and_with_context(void) {
    try_renderer();
    HeadlessContext headless;
    if (headless_open(&headless, PROFILE_ANY))
        try_renderer();
}

TEST(the_library_says_what_it_found) {
    assert_int_equal(run_apart("MESA_GL_VERSION_OVERRIDE", "2.1", try_without_and_with_context), 0);
    assert_contains(ran.err,
                    "WISP_ERROR_OPENGL: error: wisp needs OpenGL 3.3, and found no current");
    assert_contains(ran.err, "WISP_ERROR_OPENGL: error: wisp needs OpenGL 3.3, and found 2.1 Mesa");
}

// Mesa's softpipe has only EGL 1.4.
TEST(a_driver_with_an_older_egl_starts) {
    setenv("GALLIUM_DRIVER", "softpipe", true);
    const int status = run_commands("", "");
    unsetenv("GALLIUM_DRIVER");
    require(status == 0, "%s", ran.err);
}

TEST(the_program_passes_on_why_sdl_did_not_start) {
    setenv("SDL_VIDEODRIVER", "nonesuch", true);
    const int status = run_wisp("+quit", "");
    unsetenv("SDL_VIDEODRIVER");
    assert_int_equal(status, 1);
    assert_contains(ran.err, "SDL failed to start: nonesuch");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(an_error_is_fatal_only_when_asked),
        PROGRAM_TEST(the_suite_asks_for_that),
        PROGRAM_TEST(the_program_says_what_an_old_driver_has),
        PROGRAM_TEST(the_program_says_when_there_is_no_driver),
        PROGRAM_TEST(the_library_says_what_it_found),
        cmocka_unit_test(a_quick_frame_never_sleeps_past_the_next_refresh),
        PROGRAM_TEST(a_driver_with_an_older_egl_starts),
        PROGRAM_TEST(the_program_passes_on_why_sdl_did_not_start),
    };
    return cmocka_run_group_tests(tests, keep_to_mesa, NULL);
}
