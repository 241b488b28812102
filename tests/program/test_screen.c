// The draw commands, and the layers that they draw in.
#include "tests/program/run.h"

#include <stdio.h>

// Red, green, blue and yellow for 100 ms each, 16 pixels square.
static void save_animation(void) {
    save_file("gfx/a.png",
              test_image_encode(test_image_colors(16, 4, (Rgba[]){RED, GREEN, BLUE, YELLOW}),
                                encode_png));
}

static Rgba corner_of(const char *picture) {
    return test_image_pixel(open_picture(picture), 4, 4);
}

TEST(draw_puts_the_untrimmed_corner_there_with_scale_tint_and_alpha) {
    TestImage picture = test_image_blank(16, 16, 1);
    test_image_fill(&picture, 0, RECT(4, 2, 4, 6), WHITE);
    save_file("gfx/a.png", test_image_encode(picture, encode_png));
    save_text("gfx/a.png.json",
              "{\"scale\": 2, \"filter\": \"nearest\", \"origin\": [9, 9], \"lit\": true}");
    assert_runs(
        "",
        "crosshair 0; draw a gfx/a.png 10 20 scale=1.5 tint=1,0.5,0 alpha=0.5; screenshot a.png");
    assert_rect(test_image_find(open_picture("a.png"), RGB(128, 64, 0)), 22, 26, 12, 18);
}

TEST(a_region_shows_none_of_its_neighbours) {
    save_file("gfx/a.png", test_image_encode(test_image_quarters(8), encode_png));
    save_text("gfx/a.png.json", "{\"regions\": {\"red\": [0, 0, 4, 4], \"yellow\": [4, 4, 4, 4]}}");
    assert_runs("", "crosshair 0; draw a gfx/a.png 8 8 scale=10 region=yellow; screenshot a.png");
    assert_int_equal(test_image_count(open_picture("a.png"), YELLOW), 40 * 40);
    assert_rect(test_image_find_other(open_picture("a.png"), BLACK), 8, 8, 40, 40);
    assert_int_equal(run_commands("", "draw a gfx/a.png 0 0 region=blue; undraw a"), 1);
    assert_contains(ran.err, "gfx/a.png: there is no region \"blue\"; it has red, yellow");
    assert_contains(ran.err, "nothing drawn is called \"a\"");
}

TEST(the_game_clock_pauses_and_the_real_one_does_not) {
    save_animation();
    assert_runs("", "draw a gfx/a.png 0 0; draw b gfx/a.png 0 100 clock=real; wait 6; settime 0.1; "
                    "wait 6; screenshot a.png");
    assert_color(corner_of("a.png"), GREEN);
    assert_color(test_image_pixel(open_picture("a.png"), 4, 104), BLUE);
}

TEST(an_element_keeps_its_position_across_maps_moves_and_speeds) {
    save_animation();
    assert_runs(
        "",
        "draw a gfx/a.png 50 50; wait 7; map void; draw a gfx/a.png 0 0 speed=2; screenshot a.png;"
        "wait 3; screenshot b.png; draw a gfx/a.png 0 0 paused=1; wait 6; screenshot c.png");
    assert_color(corner_of("a.png"), GREEN);
    assert_color(corner_of("b.png"), BLUE);
    assert_color(corner_of("c.png"), BLUE);
}

TEST(frame_and_view_pick_what_shows) {
    save_animation();
    save_text("gfx/a.png.json",
              "{\"sequences\": [{\"to\": 0}, {\"name\": \"turn\", \"rotations\": 4}]}");
    assert_runs("", "draw a gfx/a.png 0 0 frame=turn view=6; screenshot a.png");
    assert_color(corner_of("a.png"), BLUE);
    assert_int_equal(run_commands("", "draw a gfx/a.png 0 0 frame=2"), 1);
    assert_contains(ran.err, "there is no sequence 2");
}

TEST(nohud_spares_overlays_and_cleanshot_does_not) {
    save_square("gfx/red.png", RED);
    save_square("gfx/green.png", GREEN);
    assert_runs(
        "",
        "draw over green.png 8 0 overlay=1; draw hud red.png 0 0; screenshot a.png; nohud 1;"
        "screenshot b.png; nohud 0; cleanshot c.png; undraw all; crosshair 0; screenshot d.png");
    assert_rect(test_image_find(open_picture("a.png"), RED), 0, 0, 8, 16);
    assert_rect(test_image_find_other(open_picture("b.png"), BLACK), 8, 0, 16, 16);
    assert_int_equal(test_image_count(open_picture("c.png"), BLACK), 128 * 128);
    assert_int_equal(test_image_count(open_picture("d.png"), BLACK), 128 * 128);
}

TEST(a_virtual_screen_scales_and_centres) {
    save_square("gfx/red.png", RED);
    assert_runs("", "virtualscreen 50 32 whole; draw a red.png 1 2; screenshot a.png");
    assert_contains(ran.out, "scaled by 2, with margins of 7 and 16");
    assert_rect(test_image_find(open_picture("a.png"), RED), 16, 36, 32, 32);
}

TEST(five_hundred_elements_from_twenty_files_keep_their_order_in_three_draws) {
    static const char *const settings[] = {"{}", "{\"blend\": \"additive\"}",
                                           "{\"filter\": \"nearest\"}",
                                           "{\"blend\": \"alphaTest\", \"interpolate\": true}"};
    char name[64];
    for (int i = 0; i < 20; i++) {
        snprintf(name, sizeof name, "gfx/%d.png", i);
        save_square(name, RGB(10 * i, 0, 200));
        snprintf(name, sizeof name, "gfx/%d.png.json", i);
        save_text(name, settings[i % 4]);
    }
    Writer commands = {0};
    for (int i = 0; i < 500; i++)
        write_format(&commands, "draw e%d %d.png 0 0\n", i, i % 20);
    write_text(&commands, "toggleconsole; wait; stats; toggleconsole; screenshot a.png");
    assert_runs("", writer_text(&commands));
    writer_free(&commands);
    assert_in_range(json_number(printed_json(0), "hud_draws"), 1, 3);
    assert_color(corner_of("a.png"), RGB(190, 0, 200));
}

TEST(the_help_screen_and_the_diagnostics_draw) {
    save_square("gfx/red.png", RED);
    assert_runs("-width 640 -height 360",
                "nohud 1; togglehelp; screenshot a.png; togglehelp; spawn red.png 64 0 0;"
                "r_showbounds 1; screenshot b.png");
    assert_true(test_image_count(open_picture("a.png"), WHITE) > 1000);
    // 16 units at 64 are 45 pixels of 360. The origin's cross is drawn over the middle.
    const wisp_rect outline = test_image_find(open_picture("b.png"), RGB(77, 255, 102));
    assert_in_range(outline.width, 45, 47);
    assert_in_range(outline.x, 296, 298);
    assert_color(test_image_pixel(open_picture("b.png"), 320, 180), RGB(255, 77, 77));
}

TEST(a_screenshot_replaces_only_a_png_or_an_empty_file) {
    save_text("notes", "mine");
    save_text("empty", "");
    assert_runs("", "screenshot empty; cleanshot empty");
    assert_int_equal(run_commands("", "screenshot notes"), 1);
    assert_contains(ran.err, "notes: not saved over");
    char *text = read_text("notes");
    assert_string_equal(text, "mine");
    free(text);
}

TEST(elements_keep_their_order_as_others_are_taken_off) {
    save_square("red.png", RED);
    save_square("green.png", GREEN);
    assert_runs("", "nohud 0; draw a red.png 0 0; draw b red.png 32 0; draw c red.png 32 0; draw d "
                    "red.png 32 0;"
                    "draw e green.png 8 0; undraw b; screenshot gap.png; undraw c; undraw D;"
                    "draw a red.png 4 0; screenshot closed.png");
    assert_rect(test_image_find(open_picture("gap.png"), GREEN), 8, 0, 16, 16);
    assert_rect(test_image_find(open_picture("closed.png"), GREEN), 8, 0, 16, 16);
    assert_rect(test_image_find(open_picture("closed.png"), RED), 4, 0, 4, 16);
}

TEST(a_screenshot_that_is_named_as_another_format_gets_a_warning) {
    assert_runs("", "cleanshot a.PNG; cleanshot v1.0/b");
    assert_int_equal(run_commands("", "cleanshot a.gif; screenshot b.jpg"), 0);
    assert_contains(ran.err, "a.gif: the file is a PNG despite its name");
    assert_contains(ran.err, "b.jpg: the file is a PNG despite its name");
    assert_int_equal(open_picture("a.gif")->width, 128);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(draw_puts_the_untrimmed_corner_there_with_scale_tint_and_alpha),
        PROGRAM_TEST(a_region_shows_none_of_its_neighbours),
        PROGRAM_TEST(the_game_clock_pauses_and_the_real_one_does_not),
        PROGRAM_TEST(an_element_keeps_its_position_across_maps_moves_and_speeds),
        PROGRAM_TEST(frame_and_view_pick_what_shows),
        PROGRAM_TEST(nohud_spares_overlays_and_cleanshot_does_not),
        PROGRAM_TEST(a_virtual_screen_scales_and_centres),
        PROGRAM_TEST(five_hundred_elements_from_twenty_files_keep_their_order_in_three_draws),
        PROGRAM_TEST(the_help_screen_and_the_diagnostics_draw),
        PROGRAM_TEST(a_screenshot_replaces_only_a_png_or_an_empty_file),
        PROGRAM_TEST(elements_keep_their_order_as_others_are_taken_off),
        PROGRAM_TEST(a_screenshot_that_is_named_as_another_format_gets_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
