// Flags, exit statuses, the stage and the file tools.
#include "tests/program/run.h"

#include <sys/stat.h>
#include <sys/wait.h>

TEST(wrong_usage_is_status_2) {
    const char *const wrong[] = {"-bogus",    "-width", "-width 0",
                                 "-height x", "info",   "info a b",
                                 "export a",  "--json", "-headless +map void --nope"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_int_equal(run_wisp(wrong[i], ""), 2);
        assert_contains(ran.err, "wisp -help");
    }
}

TEST(help_and_version_take_one_dash_or_two) {
    assert_int_equal(run_wisp("--help", ""), 0);
    assert_contains(ran.out, "-basedir DIR");
    assert_contains(ran.out, "gfx/");
    assert_int_equal(run_wisp("-version", ""), 0);
    assert_string_equal(ran.out, "wisp " WISP_VERSION "\n");
}

TEST(with_no_display_a_window_is_an_error_that_says_what_to_do) {
    if (is_windows_build()) // Windows always has a display, but SDL can be kept from it.
        setenv("SDL_VIDEODRIVER", "none", true);
    const int status = run_wisp("+quit", "");
    unsetenv("SDL_VIDEODRIVER");
    assert_int_equal(status, 1);
    assert_contains(ran.err, "-headless");
}

TEST(with_no_arguments_something_moves) {
    assert_int_equal(
        run_wisp("-headless -width 320 -height 180 +cleanshot a.png +wait 20 +cleanshot b.png", ""),
        0);
    assert_string_equal(ran.err, "");
    assert_int_equal(open_picture("a.png")->width, 320);
    assert_true(test_image_difference(open_picture("a.png"), open_picture("b.png")) > 100);
    assert_true(exists(".local/share/wisp/gfx"));
    assert_contains(ran.out, ".local/share/wisp/gfx");
}

TEST(plus_commands_take_paths_and_negative_numbers) {
    save_square("my art/a;b.png", RED);
    assert_runs("+spawn \"$PWD/my art/a;b.png\" 64 -20 -.5e2 +bind x +forward "
                "+cleanshot ./out/a.png",
                "bind x");
    assert_rect(test_image_find(open_picture("out/a.png"), RED), 76, 106, 16, 16);
    assert_contains(ran.out, "X is bound to \"+forward\"");
}

TEST(a_failure_is_status_1_and_a_warning_is_not) {
    save_square("a.png", RED);
    save_text("a.png.json", "{\"scal\": 2}");
    assert_int_equal(run_commands("", "spawn a.png"), 0);
    assert_contains(ran.err, "a.png.json: unknown setting \"scal\" (did you mean \"scale\"?)");
    assert_int_equal(run_commands("", "spawn b.png\nspawn b.png\necho still here"), 1);
    assert_string_equal(ran.err, "b.png: file not found\n");
    assert_contains(ran.out, "still here");
    assert_int_equal(run_wisp("-headless -basedir nowhere", ""), 1);
    assert_int_equal(run_wisp("-headless -width 8 -height 8 b.png", ""), 1);
}

TEST(files_stand_side_by_side_on_the_stage_and_step_through_sequences) {
    save_file("a.gif",
              test_image_encode(test_image_colors(40, 2, (Rgba[]){RED, YELLOW}), encode_gif));
    save_text("a.gif.json",
              "{\"sequences\": [{\"name\": \"a\", \"to\": 0}, {\"name\": \"b\", \"from\": 1}]}");
    save_square("b.png", GREEN);
    assert_int_equal(run_wisp("-headless -width 320 -height 240 a.gif +wait 1 b.png",
                              "cleanshot 1.png; nextsequence; cleanshot 2.png"),
                     0);
    const TestImage *first = open_picture("1.png");
    const wisp_rect red = test_image_find(first, RED), green = test_image_find(first, GREEN);
    assert_true(red.x > 0 && red.x + red.width < green.x && green.x + green.width < 320);
    assert_near(red.y + red.height, green.y + green.height, 0);
    assert_near((double)red.width / green.width, 2.5, 0.1);
    assert_rect(test_image_find(open_picture("2.png"), YELLOW), red.x, red.y, red.width,
                red.height);
}

TEST(info_describes_the_file_with_its_settings) {
    TestImage picture = test_image_colors(6, 3, (Rgba[]){RED, GREEN, BLUE});
    picture.delays_ms = (uint32_t[]){50, 60, 70};
    save_file("FLAME.GIF", test_image_encode(picture, encode_webp));
    save_text("flame.gif.json",
              "{\"scale\": 0.1, \"origin\": [1, 6], \"x\": 1, \"regions\": {\"r\": [0, 1, 2, 3]},"
              "\"sequences\": [{\"name\": \"all\"}, {\"to\": 1, \"repeat\": 2}]}");
    assert_int_equal(run_wisp("info --json FLAME.GIF", ""), 0);
    const cJSON *info = printed_json(0);
    assert_string_equal(json_at(info, "format")->valuestring, "webp");
    assert_string_equal(json_at(info, "sequences.0.name")->valuestring, "all");
    assert_true(cJSON_IsNull(json_at(info, "sequences.0.duration")));
    assert_near(json_number(info, "sequences.1.duration"), 0.22, 1e-12);
    assert_near(json_number(info, "images.2.duration"), 70, 0);
    assert_near(json_number(info, "images.2.origin.1"), 6, 0);
    assert_near(json_number(info, "bounds.left"), 0.1, 0);
    assert_near(json_number(info, "regions.r.3"), 3, 0);
    assert_int_equal(cJSON_GetArraySize(json_at(info, "skins")), 0);
    assert_contains(json_at(info, "warnings.0")->valuestring, "unknown setting \"x\"");
    assert_int_equal(run_wisp("info FLAME.GIF", ""), 0);
    assert_contains(ran.out, "frame 1: images 0 to 1, forward, 0.11 s a play, 2 plays");
    assert_false(exists(".local"));
}

TEST(export_writes_every_image_untrimmed_in_straight_alpha) {
    TestImage picture = test_image_blank(9, 7, 2);
    test_image_fill(&picture, 1, RECT(2, 3, 1, 1), RGBA(200, 100, 50, 10));
    save_file("a.png", test_image_encode(picture, encode_png));
    assert_int_equal(run_wisp("export a.png new/folder/", ""), 0);
    const TestImage *second = open_picture("new/folder/0001.png");
    assert_true(second->width == 9 && second->height == 7 && !exists("new/folder/0002.png"));
    assert_color(test_image_pixel(second, 2, 3), RGBA(200, 100, 50, 10));

    assert_int_equal(run_wisp("export a.png a.png/", ""), 1);
    assert_contains(ran.err, "a.png/0000.png: cannot write: Not a directory");
    save_text("notes/todo.txt", "");
    assert_int_equal(run_wisp("export notes out/", ""), 1);
    assert_contains(ran.err, "notes: the folder holds no");
    assert_false(exists("out"));
}

TEST(a_tool_warns_that_it_ignores_the_size_of_a_window) {
    save_square("a.png", RED);
    assert_int_equal(run_wisp("convert -width 8 a.png b.png", ""), 0);
    assert_contains(ran.err, "wisp convert: -width, -height and -fullscreen are ignored");
    assert_int_equal(run_wisp("convert -headless a.png b.png", ""), 0);
    assert_string_equal(ran.err, "");
}

TEST(a_tool_fails_when_its_output_goes_to_a_full_disk) {
    save_square("game/a.png", RED);
    const char *const tools[] = {"info game/a.png", "info --json game/a.png",
                                 "export game/a.png out", "convert game/a.png b.gif",
                                 "pack game b.pk3"};
    for (size_t i = 0; i < COUNT_OF(tools); i++) {
        char *command = wisp_command(tools[i], ">/dev/full 2>errors");
        const int status = system(command); // NOLINT(cert-env33-c): the shell redirects the output
        char *errors = read_text("errors");
        assert_int_equal(WEXITSTATUS(status), 1);
        assert_contains(errors, "cannot write to standard output");
        free(errors);
        free(command);
    }
}

TEST(a_tool_keeps_the_mode_of_a_file_and_writes_nothing_if_one_is_read_only) {
    static const struct {
        const char *arguments, *files[2];
    } runs[] = {{"convert game/a.png b.gif", {"b.gif", "b.gif.json"}},
                {"pack game b.pk3 --header b.h", {"b.pk3", "b.h"}},
                {"export game/a.png out", {"out/0000.png", "out/0000.png"}}};
    save_square("game/a.png", RED);
    for (size_t i = 0; i < 2 * COUNT_OF(runs); i++) {
        const char *locked = runs[i / 2].files[i % 2], *other = runs[i / 2].files[1 - i % 2];
        save_text(locked, "old");
        save_text(other, "old");
        assert_int_equal(chmod(locked, 0400), 0);
        assert_int_equal(run_wisp(runs[i / 2].arguments, ""), 1);
        assert_contains(ran.err, locked);
        char *text = read_text(other);
        assert_string_equal(text, "old");
        free(text);

        assert_int_equal(chmod(locked, 0600), 0);
        assert_int_equal(run_wisp(runs[i / 2].arguments, ""), 0);
        struct stat status;
        assert_int_equal(stat(locked, &status), 0);
        if (!is_windows_build()) // Windows has no modes.
            assert_int_equal(status.st_mode & 0777, 0600);
    }
}

TEST(help_needs_no_dash) {
    assert_int_equal(run_wisp("help", ""), 0);
    assert_contains(ran.out, "Usage: wisp");
}

TEST(the_showcase_is_not_loaded_only_to_be_replaced) {
    save_text("user/maps/showcase.map", "broken");
    assert_int_equal(run_wisp("-headless -userdir user", "map void\n"), 0);
    assert_int_equal(run_wisp("-headless -userdir user '+fov 50; map void'", ""), 0);
    assert_int_equal(run_wisp("-headless -userdir user", "viewpos; map void\n"), 1);
    assert_contains(ran.err, "showcase.map");
    assert_int_equal(run_wisp("-headless -userdir user +map", "map void\n"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(wrong_usage_is_status_2),
        PROGRAM_TEST(help_and_version_take_one_dash_or_two),
        PROGRAM_TEST(with_no_display_a_window_is_an_error_that_says_what_to_do),
        PROGRAM_TEST(with_no_arguments_something_moves),
        PROGRAM_TEST(plus_commands_take_paths_and_negative_numbers),
        PROGRAM_TEST(a_failure_is_status_1_and_a_warning_is_not),
        PROGRAM_TEST(files_stand_side_by_side_on_the_stage_and_step_through_sequences),
        PROGRAM_TEST(info_describes_the_file_with_its_settings),
        PROGRAM_TEST(export_writes_every_image_untrimmed_in_straight_alpha),
        PROGRAM_TEST(a_tool_warns_that_it_ignores_the_size_of_a_window),
        PROGRAM_TEST(a_tool_fails_when_its_output_goes_to_a_full_disk),
        PROGRAM_TEST(a_tool_keeps_the_mode_of_a_file_and_writes_nothing_if_one_is_read_only),
        PROGRAM_TEST(help_needs_no_dash),
        PROGRAM_TEST(the_showcase_is_not_loaded_only_to_be_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
