// `wisp -selftest` passes on a sound driver, and names the scenes that a faulty one spoils.
#include "engine/selftest/selftest.h"
#include "tests/program/run.h"

#include <glad/gl.h>

TEST(it_passes_and_names_the_driver) {
    assert_int_equal(run_wisp("-selftest -headless", ""), 0);
    assert_contains(ran.out, "Driver: ");
    assert_contains(ran.out, "All scenes are right.");
    assert_string_equal(ran.err, "");
}

TEST(without_a_display_it_says_so_and_runs_headless) {
    assert_int_equal(run_wisp("-selftest", ""), 0);
    assert_contains(ran.err, "there is no display");
    assert_contains(ran.out, ", headless\n");
}

static void GLAD_API_PTR enable_all_but_blending(GLenum capability) {
    if (capability != GL_BLEND)
        glEnable(capability);
}

static wisp_gl_function load_without_blending(void *user, const char *name) {
    return strcmp(name, "glEnable") == 0 ? (wisp_gl_function)enable_all_but_blending
                                         : headless_load_gl(user, name);
}

static const char *line_with(const Log *log, const char *text) {
    for (size_t age = 0; log_line(log, age); age++)
        if (strstr(log_line(log, age)->text, text))
            return log_line(log, age)->text;
    return "";
}

TEST(a_driver_that_cannot_blend_fails_only_where_that_shows) {
    static Log log = {.is_silent = true};
    Display display;
    assert_true(display_open(&display, &(Flags){.width = 8, .height = 8, .headless = true}, &log));
    display.load_gl = load_without_blending;
    assert_true(selftest_check_scenes(&display, &log) >= 2);
    // The nearest sprite, a quarter of green, then replaces the others.
    assert_contains(line_with(&log, "blending"), "pixel 120, 120 is 0 64 0, not 128 64 64");
    assert_contains(line_with(&log, "soft edges"), "FAILED");
    assert_contains(line_with(&log, "cut-outs"), " ok ");
    display_close(&display);
    log_clear(&log);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(it_passes_and_names_the_driver),
        PROGRAM_TEST(without_a_display_it_says_so_and_runs_headless),
        cmocka_unit_test(a_driver_that_cannot_blend_fails_only_where_that_shows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
