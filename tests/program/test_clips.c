// `record` and `wisp preview`.
#include "tests/program/run.h"

// Red, green, blue and yellow for 100 ms each, 16 pixels square.
static void save_animation(const char *settings) {
    save_file("gfx/a.png",
              test_image_encode(test_image_colors(16, 4, (Rgba[]){RED, GREEN, BLUE, YELLOW}),
                                encode_png));
    save_quoted("gfx/a.png.json", settings);
}

static void export_clip(const char *name) {
    char *arguments = text_format("export %s out/", name);
    require(run_wisp(arguments, "") == 0 && !*ran.err, "%s", ran.err);
    free(arguments);
}

static const TestImage *exported(uint32_t frame) {
    char *path = text_format("out/%04u.png", frame);
    const TestImage *picture = open_picture(path);
    free(path);
    return picture;
}

TEST(each_format_holds_the_frames_of_a_fixed_step) {
    save_animation("{}");
    static const char *const NAMES[] = {"a.gif", "b.apng", "c.webp"};
    assert_runs("", "spawn gfx/a.png origin=64,0,0; record a.gif 0.4 fps=10; "
                    "record b.apng 0.4 fps=10; record c.webp 0.4 fps=10 quality=100; stats");
    assert_near(json_number(printed_json(0), "time"), 1.2, 1e-9);
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        export_clip(NAMES[i]);
        assert_rect(test_image_find(exported(0), RED), 56, 56, 16, 16);
        assert_rect(test_image_find(exported(3), YELLOW), 56, 56, 16, 16);
        assert_int_equal(test_image_count(exported(3), BLACK), 128 * 128 - 16 * 16); // no crosshair
        assert_false(exists("out/0004.png"));
    }
}

TEST(a_gifs_delays_add_up_to_its_length) {
    assert_runs("", "record a.gif 0.1 fps=30 width=32");
    assert_int_equal(run_wisp("info --json a.gif", ""), 0);
    // The frames end at 33, 67 and 100 ms, and a GIF counts hundredths of a second.
    assert_near(json_number(printed_json(0), "images.0.duration"), 30, 0);
    assert_near(json_number(printed_json(0), "images.1.duration"), 40, 0);
    assert_near(json_number(printed_json(0), "images.2.duration"), 30, 0);
    assert_near(json_number(printed_json(0), "images.2.height"), 32, 0);
}

TEST(hud_1_records_what_is_drawn_on_the_screen) {
    save_animation("{}");
    assert_runs("", "draw a gfx/a.png 0 0; record a.apng 0.08 hud=1");
    export_clip("a.apng");
    assert_rect(test_image_find(exported(1), RED), 0, 0, 16, 16);
}

// The sprite faces the camera at first, and its views go counterclockwise, as the orbit does.
TEST(an_orbit_shows_each_view_in_the_middle_and_gives_the_camera_back) {
    save_animation("{'sequences': [{'from': 0, 'to': 3, 'rotations': 4}]}");
    assert_runs("",
                "spawn gfx/a.png origin=64,0,0 yaw=180; record a.apng 1 fps=4 orbit=1; viewpos");
    assert_near(printed_viewpos(0, AT_X), 0, 0);
    assert_near(printed_viewpos(0, AT_YAW), 0, 0);
    export_clip("a.apng");
    const Rgba views[] = {RED, GREEN, BLUE, YELLOW};
    for (uint32_t i = 0; i < COUNT_OF(views); i++) {
        const TestImage *frame = exported(i);
        assert_color(test_image_pixel(frame, 64, 64), views[i]);
        assert_in_range(test_image_find_other(frame, BLACK).height, 50, 54); // 0.4 of the picture
    }
}

TEST(a_bad_record_names_the_cause_and_writes_nothing) {
    static const char *const CASES[][2] = {
        {"record a.mp4 1", "must end in .gif, .webp, .apng or .png"},
        {"record a.gif 0", "SECONDS must be above 0 and at most 3600"},
        {"record a.gif 1 fps=60", "fps must be a number from 1 to 50"},
        {"record a.gif 1 width=129", "width must be at most the picture's, which is 128"},
        {"record a.gif 1 quality=50", "quality is only for a WebP"},
        {"record a.gif 1 obrit=1", "\"obrit=1\" is not key=value"},
        {"record a.gif 1 orbit=1", "orbit needs a selection"},
        {"record gfx/a.png/a.gif 1", "gfx/a.png/a.gif: cannot write"},
        {"spawn gfx/a.png; record gfx/a.png 1", "the sprite gfx/a.png is made from it"},
        {"stoprecord", "nothing is being recorded"},
    };
    save_animation("{}");
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_int_equal(run_commands("", CASES[i][0]), 1);
        assert_contains(ran.err, CASES[i][1]);
        assert_false(exists("a.gif"));
    }
    assert_int_equal(open_picture("gfx/a.png")->width, 16);
}

TEST(a_games_config_records_only_into_the_screenshots_folder) {
    save_text("base/id1/a.cfg", "record ../out.gif 0.1\nrecord in.gif 0.1");
    assert_int_equal(run_commands("-basedir base -userdir user", "exec a.cfg"), 1);
    assert_contains(ran.err, "../out.gif: not saved");
    assert_true(exists("user/screenshots/in.gif"));
}

TEST(a_contact_sheet_has_a_row_for_each_view_and_labels_between) {
    save_animation("{'sequences': [{'from': 0, 'to': 3, 'rotations': 2}]}");
    assert_int_equal(run_wisp("preview gfx/a.png sheet.png", ""), 0);
    const TestImage *sheet = open_picture("sheet.png");
    const wisp_rect red = test_image_find(sheet, RED), green = test_image_find(sheet, GREEN);
    const wisp_rect blue = test_image_find(sheet, BLUE);
    assert_true(red.width == red.height && red.width % 16 == 0 && red.width > 16);
    assert_true(green.y == red.y && green.x > red.x + red.width);
    assert_true(blue.x == red.x && blue.y >= red.y + red.height + 24);
    size_t label_pixels = 0;
    for (int32_t y = red.y + red.height; y < blue.y; y++)
        for (int32_t x = red.x - 4; x < red.x + red.width; x++)
            label_pixels += test_image_pixel(sheet, x, y).b > 180;
    assert_true(label_pixels > 50);
}

// Four views from three images: the last is the second, flipped about the origin.
TEST(a_contact_sheet_flips_a_mirrored_view) {
    TestImage picture = test_image_blank(16, 16, 3);
    test_image_fill(&picture, 1, RECT(0, 0, 4, 4), RED);
    test_image_fill(&picture, 1, RECT(12, 0, 4, 4), BLUE);
    save_file("a.png", test_image_encode(picture, encode_png));
    save_quoted("a.png.json",
                "{'sequences': [{'from': 0, 'to': 2, 'rotations': 4, 'mirror': true}]}");
    assert_int_equal(run_wisp("preview a.png sheet.png", ""), 0);
    const TestImage *sheet = open_picture("sheet.png");
    const wisp_rect red = test_image_find(sheet, RED), blue = test_image_find(sheet, BLUE);
    assert_true(red.x < blue.x && red.x + red.width > blue.x + blue.width);
}

TEST(a_contact_sheet_never_replaces_its_sprite) {
    save_animation("{}");
    assert_int_equal(run_wisp("preview gfx/a.png ./gfx/a.png", ""), 1);
    assert_contains(ran.err, "this is the sprite itself");
    assert_int_equal(run_wisp("preview gfx/a.png a.gif", ""), 2);
    assert_contains(ran.err, "must end in .png");
    assert_int_equal(open_picture("gfx/a.png")->width, 16);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(each_format_holds_the_frames_of_a_fixed_step),
        PROGRAM_TEST(a_gifs_delays_add_up_to_its_length),
        PROGRAM_TEST(hud_1_records_what_is_drawn_on_the_screen),
        PROGRAM_TEST(an_orbit_shows_each_view_in_the_middle_and_gives_the_camera_back),
        PROGRAM_TEST(a_bad_record_names_the_cause_and_writes_nothing),
        PROGRAM_TEST(a_games_config_records_only_into_the_screenshots_folder),
        PROGRAM_TEST(a_contact_sheet_has_a_row_for_each_view_and_labels_between),
        PROGRAM_TEST(a_contact_sheet_flips_a_mirrored_view),
        PROGRAM_TEST(a_contact_sheet_never_replaces_its_sprite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
