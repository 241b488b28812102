// Gamma, the speed of time, doors, and the labels of the stage.
#include "tests/program/run.h"
#include "tests/program/source_builder.h"

TEST(gamma_raises_the_level_to_a_power_and_leaves_the_hud_alone) {
    save_square("gfx/a.png", RGB(64, 0, 255));
    assert_runs("", "spawn gfx/a.png origin=64,0,0; draw a gfx/a.png 0 0; crosshair 0; gamma 0.5;"
                    "screenshot a.png; gamma 2; screenshot b.png; gamma 1; screenshot c.png");
    const TestImage *bright = open_picture("a.png");
    assert_rect(test_image_find(bright, RGB(128, 0, 255)), 56, 56, 16, 16); // 255 * (64 / 255)^0.5
    assert_rect(test_image_find(bright, RGB(64, 0, 255)), 0, 0, 16, 16);
    assert_color(test_image_pixel(open_picture("b.png"), 64, 64), RGB(16, 0, 255));
    assert_color(test_image_pixel(open_picture("c.png"), 64, 64), RGB(64, 0, 255));
}

// The square's edges cross the middles of pixels.
TEST(vid_fsaa_smooths_edges_and_can_change_at_any_time) {
    save_square("gfx/a.png", WHITE);
    assert_runs("", "spawn gfx/a.png origin=64,0.5,0; vid_fsaa 4; cleanshot a.png; gamma 2;"
                    "cleanshot b.png; gamma 1; vid_fsaa 0; cleanshot c.png");
    assert_color(test_image_pixel(open_picture("a.png"), 55, 64), GRAY(128));
    assert_color(test_image_pixel(open_picture("b.png"), 55, 64), GRAY(64));
    assert_int_equal(test_image_count(open_picture("c.png"), WHITE), 16 * 16);
}

TEST(a_spawned_flare_keeps_its_size_on_the_screen) {
    save_square("gfx/a.png", WHITE);
    assert_runs("", "spawn gfx/a.png origin=400,0,0 scale=6.25 flare=1 name=a; cleanshot a.png;"
                    "ent a flare=2; cleanshot b.png; ent a");
    assert_rect(test_image_find(open_picture("a.png"), GRAY(30)), 48, 48, 32, 32);
    assert_rect(test_image_find(open_picture("b.png"), WHITE), 56, 56, 16, 16);
    assert_contains(ran.out, "flare=2");
}

TEST(timescale_changes_the_clock_but_not_the_players_speed) {
    assert_runs("", "timescale 0.25; +forward; wait 60; -forward; stats; viewpos; timescale 0;"
                    "wait 60; stats; timescale 1; wait 30; stats");
    assert_near(json_number(printed_json(0), "time"), 0.25, 1e-9);
    assert_near(printed_viewpos(0, AT_X), 320, 0.01);
    assert_near(json_number(printed_json(1), "time"), 0.25, 1e-9);
    assert_near(json_number(printed_json(2), "time"), 0.75, 1e-9);
}

// Two leaves at x = 64 meet at y = 0, and another door stands apart at x = 112.
TEST(a_locked_door_opens_with_its_other_leaf_while_the_camera_is_near) {
    save_square("textures/white.png", WHITE);
    save_square("textures/red.png", RED);
    save_square("textures/blue.png", BLUE);
    const char *locked = "'targetname' 'gate' 'spawnflags' '16'";
    save_text("maps/a.map",
              JOIN(WORLD("", room("white", "white")),
                   entity("func_door", locked, box(64, -128, 0, 72, 0, 128, "red")),
                   entity("func_door", locked, box(64, 0, 0, 72, 128, 128, "red")),
                   entity("func_door", "", box(112, -128, 0, 120, 128, 128, "blue"))));
    source_texts_free();
    assert_runs(
        "", "map ./maps/a.map; camera -40 0 64 0 0 0; cleanshot far.png; camera -24 110 64 0 -45 0;"
            "cleanshot near.png; camera -40 0 64 0 0 0; cleanshot back.png");
    assert_int_equal(test_image_count(open_picture("far.png"), RED) > 128 * 64, true);
    assert_int_equal(test_image_count(open_picture("near.png"), RED), 0);
    assert_color(test_image_pixel(open_picture("near.png"), 64, 64), BLUE);
    assert_int_equal(test_image_difference(open_picture("far.png"), open_picture("back.png")), 0);
}

// A label's strip leaves 0.45 of the white behind it, which is 115. Two strips would leave 52.
TEST(the_stages_labels_do_not_overlap) {
    Writer commands = {0};
    write_text(&commands, "r_clearcolor \"1 1 1\"; crosshair 0; stage");
    for (int i = 0; i < 12; i++) {
        char *name = text_format("gfx/a_name_far_wider_than_its_sprite_%d.png", i);
        save_file(name, test_image_encode(test_image_blank(16, 16, 1), encode_png));
        write_format(&commands, " %s", name);
        free(name);
    }
    write_text(&commands, "; screenshot a.png; nohud 1; screenshot b.png");
    assert_int_equal(run_commands("-width 640 -height 360", writer_text(&commands)), 0);
    writer_free(&commands);
    const TestImage *labelled = open_picture("a.png"), *plain = open_picture("b.png");
    size_t once = 0, twice = 0;
    for (int32_t i = 0; i < 640 * 360; i++) {
        const double before = plain->pixels[i].g, after = labelled->pixels[i].g;
        once += before > 20 && fabs(after - 0.45 * before) < 1.5;
        twice += before > 20 && fabs(after - 0.45 * 0.45 * before) < 1.5;
    }
    assert_true(once > (size_t)12 * 4 * 6 * 12); // each label has at least four characters
    assert_int_equal(twice, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(gamma_raises_the_level_to_a_power_and_leaves_the_hud_alone),
        PROGRAM_TEST(vid_fsaa_smooths_edges_and_can_change_at_any_time),
        PROGRAM_TEST(a_spawned_flare_keeps_its_size_on_the_screen),
        PROGRAM_TEST(timescale_changes_the_clock_but_not_the_players_speed),
        PROGRAM_TEST(a_locked_door_opens_with_its_other_leaf_while_the_camera_is_near),
        PROGRAM_TEST(the_stages_labels_do_not_overlap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
