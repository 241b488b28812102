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
        SCENE_TEST(one_timeline_drives_every_view_and_a_fade_stays_in_its_view),
        SCENE_TEST(an_angled_spr_frame_has_eight_views),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
