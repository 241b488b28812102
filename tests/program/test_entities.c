// spawn, ent, remove, setting and reload.
#include "tests/program/run.h"
#include "tests/support/spr_builder.h"

static Rgba middle_of(const char *path) {
    return test_image_pixel(open_picture(path), 64, 64);
}

// Red, green and blue, 100 ms each.
static void save_colors(void) {
    save_file("c.gif",
              test_image_encode(test_image_colors(16, 3, (Rgba[]){RED, GREEN, BLUE}), encode_gif));
}

TEST(keys_shape_an_entity_and_a_bad_one_changes_nothing) {
    save_square("a.png", WHITE);
    assert_int_equal(
        run_commands("", "spawn a.png 64 0 0 name=\"my one\" scale=2 tint=1,0.5,0 alpha=0.5\n"
                         "cleanshot 1.png; ent \"my one\" origin=64,-32,0 alpha=1\n"
                         "ent \"my one\" scale=1 alpha=7; spawn a.png size=2; ent other yaw=1\n"
                         "cleanshot 2.png; remove \"my one\"; cleanshot 3.png"),
        1);
    assert_rect(test_image_find(open_picture("1.png"), RGB(128, 64, 0)), 48, 48, 32, 32);
    assert_rect(test_image_find_other(open_picture("2.png"), BLACK), 80, 48, 32, 32);
    assert_rect(test_image_find_other(open_picture("3.png"), BLACK), 0, 0, 0, 0);
    assert_contains(ran.err, "ent: alpha must be a number from 0 to 1, not \"7\"");
    assert_contains(ran.err, "spawn: unknown key \"size\"");
    assert_contains(ran.err, "ent: no entity is called \"other\"");
}

TEST(without_a_place_it_appears_in_front_of_the_camera) {
    save_square("a.png", RED);
    assert_runs("", "camera 100 200 300 30 120 0; spawn a.png; cleanshot 1.png");
    assert_color(middle_of("1.png"), RED);
}

TEST(only_a_different_frame_restarts_the_clock) {
    save_colors();
    save_text(
        "c.gif.json",
        "{\"sequences\": [{\"name\": \"on\"}, {\"name\": \"back\", \"direction\": \"reverse\"}]}");
    assert_runs("", "wait 6; spawn c.gif 64 0 0 name=c; wait 6; ent c frame=on; cleanshot 1.png\n"
                    "ent c frame=back; cleanshot 2.png; ent c frame=9; cleanshot 3.png");
    assert_color(middle_of("1.png"), GREEN);
    assert_color(middle_of("2.png"), BLUE);
    assert_color(middle_of("3.png"), RED);
}

TEST(once_plays_one_time_and_is_removed) {
    save_colors();
    assert_runs("", "spawn c.gif 64 0 0 once=1; wait 17; cleanshot 1.png; wait; cleanshot 2.png; "
                    "settime 0; cleanshot 3.png");
    assert_color(middle_of("1.png"), BLUE);
    assert_color(middle_of("2.png"), BLACK);
    assert_color(middle_of("3.png"), BLACK);
}

TEST(a_framerate_steps_through_single_frames_as_the_stage_does) {
    Writer file = spr_begin((SprHeader){.version = 1, .type = 2, .frames = 2});
    for (int i = 0; i < 2; i++) {
        write_u32(&file, SPR_SINGLE);
        spr_image(&file, -8, 8, 16, 16, i ? 208 : 251);
    }
    save_file("s.spr", file);
    assert_runs("", "spawn s.spr 64 0 0 framerate=4; settime 0.25; cleanshot 1.png; settime 0.5; "
                    "cleanshot 2.png\n"
                    "stage s.spr; wait 6; cleanshot 3.png");
    assert_color(middle_of("1.png"), BLUE);
    assert_color(middle_of("2.png"), RED);
    assert_color(middle_of("3.png"), BLUE);
}

TEST(a_setting_takes_effect_at_once_however_its_value_is_typed) {
    save_colors();
    assert_runs("+spawn c.gif 64 0 0 +setting c.gif sequences '[{\"from\": 1}]'",
                "setting c.gif origin 0 0; cleanshot 1.png; setting c.gif origin [16, 16]\n"
                "setting c.gif blend additive; setting c.gif interpolate true; settime 0.05; "
                "cleanshot 2.png\n"
                "setting c.gif colorKey {\"color\": [0, 255, 0]}; cleanshot 3.png; reload c.gif; "
                "cleanshot 4.png");
    assert_rect(test_image_find(open_picture("1.png"), GREEN), 64, 64, 16, 16);
    assert_rect(test_image_find(open_picture("2.png"), RGB(0, 128, 128)), 48, 48, 16, 16);
    assert_rect(test_image_find(open_picture("3.png"), RGB(0, 0, 128)), 48, 48, 16, 16);
    assert_rect(test_image_find(open_picture("4.png"), RED), 56, 56, 16, 16);

    assert_int_equal(
        run_commands("", "setting c.gif scale 2; spawn c.gif; setting c.gif blend soft"), 1);
    assert_contains(ran.err, "c.gif: the sprite is not loaded");
    assert_contains(ran.err, "c.gif: \"blend\" must be");
}

TEST(the_memory_cvars_refit_before_the_next_command) {
    save_file("big.png", test_image_encode(test_image_noise(256, 256, 4, 1), encode_png));
    assert_runs(
        "",
        "spawn big.png; stats; r_sprite_memory 0.5; stats; spritelist; r_sprite_memory 64; stats\n"
        "r_sprite_memory_total 0.25; stats; map void; stats");
    const double full = json_number(printed_json(0), "texture_bytes");
    assert_in_range(full, 4 * 256 * 256 * 4 * 4 / 3, 1.5 * (1 << 20));
    assert_in_range(json_number(printed_json(1), "texture_bytes"), full / 5, 1 << 19);
    assert_near(json_number(printed_json(2), "texture_bytes"), full, 0);
    assert_in_range(json_number(printed_json(3), "texture_bytes"), 1, 1 << 18);
    assert_near(json_number(printed_json(4), "texture_bytes"), 0, 0);
    assert_contains(ran.out, "big.png: reduced to fit memory from 256x256 to 256x256 compressed");
    assert_contains(ran.out, " 0+BC3 ");

    assert_runs("", "r_sprite_compress 0; spawn big.png; r_sprite_memory 0.5; spritelist");
    assert_contains(ran.out, "big.png: reduced to fit memory from 256x256 to 128x128 (");
    assert_lacks(ran.out, "BC3");
}

TEST(an_entity_answers_to_the_path_that_it_was_spawned_by) {
    save_square("art/a.png", RED);
    assert_runs("", "spawn art/a.png; remove art/a.png; wait; stats");
    assert_near(json_number(printed_json(0), "sprites"), 0, 0);
}

TEST(the_stage_reports_a_missing_file_once) {
    assert_int_equal(run_wisp("-headless nope.gif", ""), 1);
    assert_string_equal(ran.err, "nope.gif: file not found\n");
}

TEST(a_name_follows_renaming_and_removal_within_one_frame) {
    save_square("a.png", RED);
    assert_int_equal(
        run_commands(
            "", "spawn a.png 64 0 0 name=x; spawn a.png 64 0 32 name=y; ent x name=Y;"
                "ent x yaw=1; spawn a.png 64 32 0; remove y; remove y; ent a.png origin=64,-32,0;"
                "cleanshot shot.png"),
        1);
    assert_string_equal(ran.err,
                        "ent: no entity is called \"x\"\nremove: no entity is called \"y\"\n");
    assert_rect(test_image_find(open_picture("shot.png"), RED), 88, 56, 16, 16);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(keys_shape_an_entity_and_a_bad_one_changes_nothing),
        PROGRAM_TEST(without_a_place_it_appears_in_front_of_the_camera),
        PROGRAM_TEST(only_a_different_frame_restarts_the_clock),
        PROGRAM_TEST(once_plays_one_time_and_is_removed),
        PROGRAM_TEST(a_framerate_steps_through_single_frames_as_the_stage_does),
        PROGRAM_TEST(a_setting_takes_effect_at_once_however_its_value_is_typed),
        PROGRAM_TEST(the_memory_cvars_refit_before_the_next_command),
        PROGRAM_TEST(an_entity_answers_to_the_path_that_it_was_spawned_by),
        PROGRAM_TEST(the_stage_reports_a_missing_file_once),
        PROGRAM_TEST(a_name_follows_renaming_and_removal_within_one_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
