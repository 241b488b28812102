#include "tests/picture/shadow_scene.h"
#include "tests/support/spr_builder.h"

// Puts the eye 64 units from the origin at this bearing, looking at the origin.
static void set_camera_at_bearing(float degrees) {
    const float radians = degrees * 3.14159265F / 180;
    set_camera(64 * cosf(radians), 64 * sinf(radians), 0, 0, degrees + 180, 0);
}

static wisp_rect bar_from(float degrees) {
    set_camera_at_bearing(degrees);
    return test_image_find(render(), WHITE);
}

TEST(views_go_counterclockwise_from_the_front) {
    wisp_entity *entity =
        place(load_caster(test_image_bars(8), ", 'sequences': [{'rotations': 8}]"), 0, 0, 0);
    const float yaws[] = {0, 100, -725};
    for (size_t i = 0; i < COUNT_OF(yaws); i++) {
        entity->angles[1] = yaws[i];
        for (int32_t view = 0; view < 8; view++) {
            assert_rect(bar_from(yaws[i] + 45 * (float)view - 22), 64, 48, 4 + 2 * view, 32);
            assert_rect(bar_from(yaws[i] + 45 * (float)view + 22), 64, 48, 4 + 2 * view, 32);
        }
    }
}

TEST(the_view_goes_by_where_the_eye_is_and_not_where_it_looks) {
    place(load_caster(test_image_bars(8), ", 'sequences': [{'rotations': 8}]"), 64, 40, 0);
    assert_int_equal(test_image_find(render(), WHITE).width,
                     4 + 2 * 5); // the eye is at 212 degrees
}

TEST(mirrored_views_flip_about_the_origin_and_take_no_memory) {
    const wisp_sprite sprite =
        load_caster(test_image_bars(5), ", 'sequences': [{'rotations': 8, 'mirror': true}]");
    place(sprite, 0, 0, 0);
    assert_rect(bar_from(180), 64, 48, 12, 32);
    assert_rect(bar_from(225), 54, 48, 10, 32);
    assert_rect(bar_from(315), 58, 48, 6, 32);
    const uint64_t bytes = stats()->texture_bytes;
    assert_int_equal(wisp_set_setting(library, sprite, "sequences", "[{}]"), WISP_OK);
    render();
    assert_int_equal(stats()->texture_bytes, bytes);
}

// Draws a figure as it looks from `eighths` of a turn counterclockwise from its front. Its nose is
// a red dot, and its left hand a green one, each 12 units from its axis. The nose is at bearing 0
// and the hand at 90 degrees. To an eye at bearing b, a point at bearing a is sin(a - b) to the
// right.
static void draw_figure(TestImage *sheet, int32_t left, int eighths) {
    const double bearing = eighths * 3.14159265 / 4;
    const int32_t nose = (int32_t)lround(12 * sin(-bearing));
    const int32_t hand = (int32_t)lround(12 * cos(bearing));
    test_image_fill(sheet, 0, RECT(left + 15 + nose, 0, 2, 2), RED);
    test_image_fill(sheet, 0, RECT(left + 15 + hand, 4, 2, 2), GREEN);
}

// The places on the screen are worked out from the figure in the world, and not from the sheet. A
// mirrored view shows the other hand, which lies on the opposite side.
static void assert_faces_along_x(const char *flipped_views) {
    for (int view = 0; view < 8; view++) {
        set_camera_at_bearing(45 * (float)view);
        const float *m = scene.view.view; // m[0] and m[4] are x and y of the eye's right
        const float hand_y = strchr(flipped_views, '0' + view) ? -12 : 12;
        assert_rect(test_image_find(render(), RED), 63 + (int32_t)lroundf(12 * m[0]), 61, 2, 2);
        assert_rect(test_image_find(&scene.picture, GREEN), 63 + (int32_t)lroundf(hand_y * m[4]),
                    65, 2, 2);
    }
}

TEST(any_sheet_of_eight_directions_faces_the_right_way) {
    static const struct {
        const char *views; // what each cell shows, in eighths of a turn counterclockwise
        const char *keys, *flipped_views;
    } cases[] = {
        {"01234567", "", ""},
        {"07654321", ", 'clockwise': true", ""},
        {"23456701", ", 'front': 6", ""},
        {"43210765", ", 'clockwise': true, 'front': 4", ""},
        {"21076543", ", 'clockwise': true, 'front': 2", ""},
        {"06241735", ", 'images': [0, 4, 2, 6, 3, 7, 1, 5]", ""},
        {"01234", ", 'mirror': true", "567"},
        {"07654", ", 'mirror': true, 'clockwise': true", "123"},
        {"45670", ", 'mirror': true, 'front': 4", "123"},
        {"43210", ", 'mirror': true, 'clockwise': true, 'front': 4", "567"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const int32_t cells = (int32_t)strlen(cases[i].views);
        TestImage sheet = test_image_blank(32 * cells, 6, 1);
        for (int32_t cell = 0; cell < cells; cell++)
            draw_figure(&sheet, 32 * cell, cases[i].views[cell] - '0');
        char *settings = text_format(
            ", 'sheet': {'cell': [32, 6]}, 'sequences': [{'rotations': 8%s}]", cases[i].keys);
        scene.entities.count = 0;
        place(load_caster(sheet, settings), 0, 0, 0);
        free(settings);
        assert_faces_along_x(cases[i].flipped_views);
    }
}

TEST(one_timeline_drives_every_view_and_a_fade_stays_in_its_view) {
    TestImage picture = test_image_colors(16, 4, (Rgba[]){RED, GREEN, BLUE, BLACK});
    picture.delays_ms = (uint32_t[]){100, 100, 500, 20};
    place(load_test_image(picture, "{'interpolate': true, 'sequences': [{'rotations': 2}, {}]}"), 0,
          0, 0);
    assert_contains(take_log(), "view 1 has other delays than view 0");
    set_camera_at_bearing(0);
    assert_color(test_image_pixel(render_at(0.175), 64, 64), RGB(191, 64, 0));
    set_camera_at_bearing(180);
    assert_color(test_image_pixel(render(), 64, 64), RGB(0, 0, 191));
    scene.entities.items[0].animation.frame = 1; // which has no rotations
    assert_color(test_image_pixel(render(), 64, 64), RGB(0, 64, 191));
}

TEST(an_angled_spr_frame_has_eight_views) {
    Writer file = spr_begin((SprHeader){.version = 1, .frames = 1});
    spr_group(&file, SPR_ANGLED, 8, NULL);
    for (uint32_t view = 0; view < 8; view++)
        spr_image(&file, 0, 16, 4 + 2 * view, 32, 254);
    place(load_file(file, NULL), 0, 0, 0);
    scene.view.time = 0.35;
    for (int32_t view = 0; view < 8; view++)
        assert_rect(bar_from(45 * (float)view), 64, 48, 4 + 2 * view, 32);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(views_go_counterclockwise_from_the_front),
        SCENE_TEST(the_view_goes_by_where_the_eye_is_and_not_where_it_looks),
        SCENE_TEST(mirrored_views_flip_about_the_origin_and_take_no_memory),
        SCENE_TEST(any_sheet_of_eight_directions_faces_the_right_way),
        SCENE_TEST(one_timeline_drives_every_view_and_a_fade_stays_in_its_view),
        SCENE_TEST(an_angled_spr_frame_has_eight_views),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
