#include "tests/program/run.h"

#include <sys/wait.h>

TEST(a_cvar_prints_its_value_default_and_help_and_refuses_wrong_values) {
    assert_int_equal(run_commands("",
                                  "r_interpolation 2; r_interpolation 3; R_INTERPOLATION\n"
                                  "gl_texturemode fuzzy; r_clearcolor 1 2 3; fov nan; r_interp 1"),
                     1);
    assert_contains(ran.out, "r_interpolation is \"2\" (default \"1\"): Crossfades");
    assert_contains(ran.err, "r_interpolation must be a whole number from 0 to 2, not \"3\"");
    assert_contains(ran.err, "gl_texturemode must be one of GL_NEAREST, ");
    assert_contains(ran.err, "r_clearcolor must be \"r g b\", each from 0 to 1");
    assert_contains(ran.err, "fov must be a number from 1 to 179");
    assert_contains(ran.err, "unknown command \"r_interp\" (did you mean \"r_interpolation\"?)");
}

TEST(cvars_can_be_toggled_cycled_reset_and_made_up) {
    assert_runs("",
                "toggle nohud; cycle r_sprite_memory 1 64.0 0.5; cycle r_sprite_memory 1 64 .5\n"
                "set mine \"a; b\"; mine; reset fov; fov; find CROSSFADE");
    assert_contains(
        ran.out,
        "nohud 1\nr_sprite_memory 0.5\nr_sprite_memory 1\nmine is \"a; b\"\nfov is \"90\"");
    assert_contains(ran.out, "r_interpolation \"1\": Crossfades");
}

TEST(aliases_and_configs_run_in_place) {
    save_text("inner.cfg", "\xef\xbb\xbf// a comment; echo no\r\necho two // "
                           "more\r\n# é\r\nbogus\r\nwait 2\r\necho \"th;ree\"");
    assert_int_equal(
        run_commands("", "alias go \"echo one; exec inner.cfg\"\ngo; echo four\nquit\necho five"),
        1);
    assert_contains(ran.out, "one\ntwo\nth;ree\nfour\n");
    assert_lacks(ran.out, "five");
    assert_contains(ran.err, "inner.cfg:4: unknown command \"bogus\"");
}

// The first release had no `turn`, `undo` or `gamma`, so its users' configs may have those names.
TEST(a_users_name_outranks_a_newer_command_or_cvar) {
    assert_int_equal(
        run_commands("", "alias turn \"echo mine\"; turn; alias gamma \"echo too\"; gamma\n"
                         "set undo 7; undo; unalias gamma; gamma"),
        0);
    assert_contains(ran.out, "mine\ntoo\nundo is \"7\"\ngamma is \"1\"");
    assert_contains(ran.err, "your \"turn\" hides wisp's own");
    assert_int_equal(run_commands("", "alias SPAWN \"echo no\"; set map 1"), 1);
    assert_contains(ran.err, "\"SPAWN\" is already a command");
    assert_contains(ran.err, "\"map\" is a command");
}

TEST(endless_recursion_is_stopped) {
    save_text("self.cfg", "exec self.cfg\nexec self.cfg");
    assert_int_equal(run_commands("", "alias a \"a; a\"; a; exec self.cfg; echo after"), 1);
    assert_contains(ran.err, "calls itself without end");
    assert_contains(ran.out, "after");
}

TEST(startup_configs_run_in_order_and_headless_leaves_the_saved_one_alone) {
    save_text("base/id1/default.cfg", "echo from default");
    save_text("base/id1/autoexec.cfg", "echo from autoexec");
    save_text("user/config.cfg", "echo from config");
    assert_runs("-basedir base -userdir user +echo from plus", "echo from input; bind w");
    assert_contains(ran.out, "from default\nfrom autoexec\nfrom plus\nfrom input\nW is bound");
    assert_runs("-userdir fresh", "fov 50");
    assert_false(exists("fresh/config.cfg"));
}

TEST(quakes_own_default_config_is_passed_over) {
    save_text("base/id1/default.cfg", "unbindall\nbind 1 \"impulse 1\"\nviewsize 100\n");
    assert_runs("-basedir base", "bind w");
    assert_contains(ran.out, "W is bound to \"+forward\"");
}

TEST(timeframes_glides_the_camera) {
    assert_runs("", "camera 0 0 0 0 0 0; timeframes 4 10 20 30 5 90 0; viewpos");
    assert_contains(ran.out, "viewpos 10 20 30 5 90 0");
}

TEST(the_clock_moves_only_when_told_to) {
    assert_runs("", "screenshot a.png; stats; wait 30; stats; timeframes 6; stats\n"
                    "settime 100; wait 9; stats; pause; wait 60; stats; map void; stats");
    const double times[] = {0, 0.5, 0.6, 100, 101, 0};
    for (int i = 0; i < (int)COUNT_OF(times); i++)
        assert_near(json_number(printed_json(i), "time"), times[i], 1e-12);
    assert_contains(ran.out, "\n6 frames ");
}

TEST(a_clean_shot_has_no_hud_overlay_or_console) {
    assert_runs("", "r_clearcolor \"0 0 1\"; screenshot hud.png; nohud 1; screenshot none.png\n"
                    "r_showatlas 1; screenshot atlas.png; cleanshot clean.png; r_showatlas 0\n"
                    "toggleconsole; screenshot console.png; cleanshot");
    const size_t all = (size_t)128 * 128;
    assert_in_range(test_image_count(open_picture("hud.png"), BLUE), all - 40, all - 1);
    assert_int_equal(test_image_count(open_picture("none.png"), BLUE), all);
    assert_true(test_image_count(open_picture("atlas.png"), BLUE) < all / 2);
    assert_int_equal(test_image_count(open_picture("clean.png"), BLUE), all);
    assert_int_equal(test_image_find(open_picture("console.png"), BLUE).y, 58);
    assert_int_equal(
        test_image_count(open_picture(".local/share/wisp/screenshots/wisp0000.png"), BLUE), all);
}

// Each line of cmdlist and cvarlist begins with a name.
TEST(the_manual_has_every_command_and_cvar) {
    assert_runs("", "echo @; cmdlist; cvarlist");
    char *path = text_format("%s/docs/console.md", getenv("WISP_SOURCE")),
         *manual = read_text(path);
    size_t count = 0;
    for (const char *line = strchr(ran.out, '@') + 2; *line;
         line = strchr(line, '\n') + 1, count++) {
        char *name = text_format("`%.*s", (int)strcspn(line, " :"), line);
        require(strstr(manual, name), "docs/console.md lacks %s", name);
        free(name);
    }
    assert_true(count > 50);
    free(manual);
    free(path);
}

TEST(a_wider_window_sees_more) {
    save_square("a.png", RED);
    for (int width = 128; width <= 256; width += 128) {
        char *arguments = text_format("-headless -width %d -height 96 +map void", width);
        assert_int_equal(run_wisp(arguments, "spawn a.png 64 0 0; cleanshot b.png"), 0);
        assert_rect(test_image_find(open_picture("b.png"), RED), width / 2 - 8, 40, 16, 16);
        free(arguments);
    }
}

TEST(notices_end_with_their_map_but_last_into_the_first) {
    save_text("user/autoexec.cfg", "crosshair 0; toggle r_novis");
    save_square("a.png", RED);
    run_commands(
        "-userdir user",
        "nohud 0; screenshot first.png; map void; screenshot second.png;"
        "toggle r_novis; stage a.png; screenshot stage.png; wait 600; screenshot later.png;"
        "stage b.png; screenshot missing.png; wait 600; screenshot missing_later.png");
    assert_true(test_image_count(open_picture("first.png"), WHITE) > 0);
    assert_int_equal(test_image_count(open_picture("second.png"), BLACK), 128 * 128);
    assert_int_equal(test_image_difference(open_picture("stage.png"), open_picture("later.png")),
                     0);
    assert_true(
        test_image_difference(open_picture("missing.png"), open_picture("missing_later.png")) > 0);
}

TEST(the_consoles_own_keys_say_that_they_cannot_be_bound) {
    assert_runs("", "bind ` toggleconsole; bind escape togglemenu");
    assert_int_equal(run_commands("", "bind escape quit; bind escape"), 0);
    assert_contains(ran.err, "ESCAPE always opens the console");
    assert_contains(ran.out, "ESCAPE is not bound");
}

TEST(a_picture_needs_a_files_name) {
    assert_int_equal(run_commands("", "screenshot new/"), 1);
    assert_contains(ran.err, "new/: cannot write: Is a directory");
    assert_false(exists("new"));
    assert_runs("", "screenshot a; screenshot /dev/null");
    assert_true(exists("a"));
    assert_contains(ran.out, "wrote /dev/null\n");
}

TEST(output_that_cannot_be_written_fails_the_run) {
    const char *const runs[] = {"-headless +map void +echo hello +quit", "-help", "-version"};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        char *command = wisp_command(runs[i], "</dev/null >/dev/full 2>errors");
        const int status = system(command); // NOLINT(cert-env33-c): it needs the redirection
        char *errors = read_text("errors");
        assert_int_equal(WEXITSTATUS(status), 1);
        assert_contains(errors, "cannot write to standard output: No space left on device");
        free(errors);
        free(command);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(a_cvar_prints_its_value_default_and_help_and_refuses_wrong_values),
        PROGRAM_TEST(cvars_can_be_toggled_cycled_reset_and_made_up),
        PROGRAM_TEST(aliases_and_configs_run_in_place),
        PROGRAM_TEST(a_users_name_outranks_a_newer_command_or_cvar),
        PROGRAM_TEST(endless_recursion_is_stopped),
        PROGRAM_TEST(startup_configs_run_in_order_and_headless_leaves_the_saved_one_alone),
        PROGRAM_TEST(quakes_own_default_config_is_passed_over),
        PROGRAM_TEST(the_clock_moves_only_when_told_to),
        PROGRAM_TEST(timeframes_glides_the_camera),
        PROGRAM_TEST(a_clean_shot_has_no_hud_overlay_or_console),
        PROGRAM_TEST(the_manual_has_every_command_and_cvar),
        PROGRAM_TEST(a_wider_window_sees_more),
        PROGRAM_TEST(notices_end_with_their_map_but_last_into_the_first),
        PROGRAM_TEST(the_consoles_own_keys_say_that_they_cannot_be_bound),
        PROGRAM_TEST(a_picture_needs_a_files_name),
        PROGRAM_TEST(output_that_cannot_be_written_fails_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
