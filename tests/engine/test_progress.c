// What a headless run prints while it waits for a slow load.
#include "tests/engine/engine_fixture.h"

#include <fcntl.h>
#include <unistd.h>

// Pretends that the load began and was last shown so long ago. The caller frees the text.
static char *printed_after(double since_start, double since_shown) {
    const int saved = dup(STDERR_FILENO), file = creat("errors", 0600);
    require(saved >= 0 && file >= 0, "cannot redirect standard error");
    dup2(file, STDERR_FILENO);
    engine.services.log.is_silent = false;
    engine.progress.began = real_seconds() - since_start;
    engine.progress.shown = real_seconds() - since_shown;
    engine_show_progress(&engine, "baking", 0.4F);
    dup2(saved, STDERR_FILENO);
    close(saved);
    close(file);
    return read_text("errors");
}

// A time in the future stands for "just now", however slowly the test runs.
TEST(a_slow_load_reports_on_standard_error_and_stays_out_of_the_log) {
    const size_t lines = engine.services.log.written;
    char *slow = printed_after(2, 2), *quick = printed_after(-600, 2);
    char *just_shown = printed_after(2, -600);
    assert_string_equal(slow, "baking: 40%\n");
    assert_string_equal(quick, "");
    assert_string_equal(just_shown, "");
    assert_int_equal(engine.services.log.written, lines);
    free(just_shown);
    free(quick);
    free(slow);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_slow_load_reports_on_standard_error_and_stays_out_of_the_log),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
