// Walking, against Quake's numbers. The camera is 46 units above the feet.
#include "tests/program/blocks.h"

static const double EYE = 46, HAIR = 0.1;

static void play(const Block *blocks, size_t count, const char *commands) {
    save_yard(blocks, count, "");
    assert_runs("-userdir user +map yard +wait", commands);
}

static double gone(int field, int from, int to) {
    return printed_viewpos(to, field) - printed_viewpos(from, field);
}

TEST(it_runs_at_320_in_any_direction_and_friction_stops_it) {
    play(NULL, 0,
         "+forward; wait 60; viewpos; wait 60; viewpos; +moveleft; wait 90; viewpos; wait 30; "
         "viewpos;"
         "-forward; -moveleft; wait 40; viewpos; wait 20; viewpos");
    assert_near(gone(AT_X, 0, 1), 320, 0.5);
    assert_near(hypot(gone(AT_X, 2, 3), gone(AT_Y, 2, 3)), 160, 1);
    // 55 units down to a speed of 100 at a friction of 4, and 12.5 more at a steady 400.
    assert_near(hypot(gone(AT_X, 3, 4), gone(AT_Y, 3, 4)), 67.5, 7);
    assert_near(gone(AT_X, 4, 5), 0, 0);
    assert_near(printed_viewpos(5, AT_Z), EYE, HAIR);
}

TEST(gravity_is_800_and_a_jump_45_high) {
    play(NULL, 0,
         "+jump; wait 20; viewpos; wait 45; viewpos; -jump; setpos 0 0 1000; wait 60; viewpos; "
         "wait 60; viewpos");
    assert_near(printed_viewpos(0, AT_Z), EYE + 270.0 * 270 / 1600, 0.2);
    assert_near(printed_viewpos(1, AT_Z), EYE, HAIR); // a held key does not jump again
    assert_near(printed_viewpos(2, AT_Z), 600, 0.2);
    assert_near(printed_viewpos(3, AT_Z), EYE, HAIR);
}

TEST(it_climbs_steps_of_18_and_not_19) {
    play((Block[]){{{100, -64, 0}, {400, 64, 18}, 0, false},
                   {{200, -64, 0}, {400, 64, 37}, 0, false}},
         2, "+forward; wait 90; viewpos; +jump; wait 40; viewpos");
    assert_near(printed_viewpos(0, AT_X), 200 - 16, HAIR);
    assert_near(printed_viewpos(0, AT_Z), EYE + 18, HAIR);
    assert_near(printed_viewpos(1, AT_Z), EYE + 37, HAIR);
}

TEST(it_slides_along_a_wall_into_a_corner) {
    play((Block[]){{{100, -512, 0}, {101, 512, 128}, 0, false},
                   {{-512, 400, 0}, {512, 401, 128}, 0, false}},
         2,
         "setpos 0 0 46 0 45; +forward; wait 60; viewpos; wait 120; viewpos; noclip; wait 60; "
         "viewpos");
    assert_near(printed_viewpos(0, AT_X), 84, HAIR);
    assert_true(printed_viewpos(0, AT_Y) > 150);
    assert_near(printed_viewpos(1, AT_X), 84, HAIR);
    assert_near(printed_viewpos(1, AT_Y), 384, HAIR);
    assert_near(gone(AT_X, 1, 2), 320 / sqrt(2), 0.5);
}

TEST(it_stands_on_45_degrees_and_slips_off_steeper) {
    play((Block[]){{{100, -64, -1}, {700, 64, 0}, 600, false},
                   {{100, 200, -1}, {400, 400, 0}, 600, false}},
         2,
         "+forward; wait 90; -forward; wait 40; viewpos; wait 60; viewpos; setpos 200 300 400; "
         "wait 180; viewpos");
    assert_true(printed_viewpos(0, AT_X) > 200);
    assert_near(printed_viewpos(0, AT_Z), EYE + printed_viewpos(0, AT_X) + 16 - 100, HAIR);
    assert_near(gone(AT_Z, 0, 1), 0, 0.01);
    assert_near(printed_viewpos(2, AT_Z), EYE, HAIR);
}

TEST(it_sinks_slowly_swims_up_and_climbs_out) {
    play((Block[]){{{-200, -200, 0}, {200, 200, 300}, 0, true},
                   {{200, -200, 0}, {900, 200, 312}, 0, false}},
         2,
         "setpos 0 0 250; wait 60; viewpos; wait 60; viewpos; +jump; wait 90; viewpos; +forward; "
         "wait 120; -jump; wait 45; viewpos");
    assert_near(gone(AT_Z, 0, 1), -42, 0.5);
    assert_near(printed_viewpos(2, AT_Z), 300 + 22, 25);
    assert_near(printed_viewpos(3, AT_Z), EYE + 312, HAIR);
}

TEST(an_camera_put_in_a_wall_gets_out_and_an_endless_fall_ends) {
    play((Block[]){{{100, -200, 0}, {500, 200, 400}, 0, false}}, 1,
         "setpos 90 0 40; wait 30; viewpos; setpos 300 0 200; wait 30; viewpos; setpos 3000 0 46; "
         "wait 420; viewpos");
    assert_true(printed_viewpos(0, AT_X) <= 84);
    assert_near(printed_viewpos(0, AT_Z), EYE, HAIR);
    assert_near(printed_viewpos(1, AT_Z), 200, 0);
    assert_near(printed_viewpos(2, AT_X), 0, 0);
    play(NULL, 0, "setpos 0 0 24; wait 30; viewpos; setpos 0 0 1; wait 30; viewpos");
    assert_near(printed_viewpos(0, AT_Z), EYE, HAIR);
    assert_near(printed_viewpos(1, AT_Z), EYE, HAIR);
}

TEST(a_spawned_sprite_with_feet_stands_on_the_floor) {
    save_square("user/gfx/red.png", RED);
    save_quoted("user/gfx/red.png.json", "{'origin': [8, 16]}");
    play(NULL, 0, "spawn red.png; saveents");
    char *text = read_text("user/maps/yard.ent");
    assert_contains(text, "\"origin\" \"96 0 0");
    free(text);
    assert_runs("-userdir user", "map yard; remove red.png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(it_runs_at_320_in_any_direction_and_friction_stops_it),
        PROGRAM_TEST(gravity_is_800_and_a_jump_45_high),
        PROGRAM_TEST(it_climbs_steps_of_18_and_not_19),
        PROGRAM_TEST(it_slides_along_a_wall_into_a_corner),
        PROGRAM_TEST(it_stands_on_45_degrees_and_slips_off_steeper),
        PROGRAM_TEST(it_sinks_slowly_swims_up_and_climbs_out),
        PROGRAM_TEST(an_camera_put_in_a_wall_gets_out_and_an_endless_fall_ends),
        PROGRAM_TEST(a_spawned_sprite_with_feet_stands_on_the_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
