// Every image here lasts 100 ms.
#include "tests/picture/scene.h"
#include "tests/support/spr_builder.h"

static wisp_entity *place_colors(const char *settings) {
    return place(load_test_image(test_image_colors(16, 3, (Rgba[]){RED, GREEN, BLUE}), settings),
                 64, 0, 0);
}

static Rgba middle_at(double time) {
    return test_image_pixel(render_at(time), MIDDLE, MIDDLE);
}

TEST(a_fade_mixes_by_the_part_that_has_passed) {
    place_colors("{'interpolate': true, 'repeat': 2}");
    assert_color(middle_at(0), RED);
    assert_color(middle_at(0.025), RGB(191, 64, 0));
    assert_color(middle_at(0.275), RGB(191, 0, 64)); // from the last image into the first
    assert_color(middle_at(0.575), BLUE);            // but not at the end of the last play
    assert_color(middle_at(9), BLUE);
}

TEST(interpolation_is_off_by_setting_or_for_all) {
    place_colors(NULL)->origin[1] = 20;
    place_colors("{'interpolate': true}")->origin[1] = -20;
    const Rgba half = RGB(128, 128, 0), expected[][2] = {{RED, RED}, {RED, half}, {half, half}};
    for (wisp_interpolation mode = 0; mode <= WISP_FADE_ALWAYS; mode++) {
        scene.options.interpolation = mode;
        assert_color(test_image_pixel(render_at(0.05), 44, 64), expected[mode][0]);
        assert_color(pixel_at(84, 64), expected[mode][1]);
    }
}

// A red square of 16 about the origin, then a white one of 8 whose corner is 4 right and 12 up.
static void place_unlike_images(const char *settings) {
    Writer file = spr_begin((SprHeader){.version = 1, .type = 2, .frames = 1});
    spr_group(&file, SPR_GROUP, 2, NULL);
    spr_image(&file, -8, 8, 16, 16, 251);
    spr_image(&file, 4, 12, 8, 8, 254);
    place(load_file(file, settings), 64, 0, 0);
}

TEST(each_image_fades_at_its_own_size_and_origin) {
    place_unlike_images("{'interpolate': true, 'blend': 'alpha'}");
    assert_rect(test_image_find(render_at(0.025), RGB(191, 0, 0)), 56, 56, 16, 16);
    assert_rect(test_image_find(&scene.picture, RGB(64, 64, 64)), 68, 52, 8, 8);
    assert_rect(test_image_find(&scene.picture, RGB(255, 64, 64)), 68, 56, 4, 4);
    assert_int_equal(test_image_count(&scene.picture, BLACK), SIDE * SIDE - (256 + 64 - 16));
}

TEST(alpha_test_cuts_after_the_mix) {
    place_unlike_images("{'interpolate': true}");
    assert_int_equal(test_image_count(render_at(0.02), WHITE), 0);
    assert_int_equal(test_image_count(render_at(0.03), WHITE), 48);
    assert_int_equal(test_image_count(render_at(0.07), RED), 240);
    assert_int_equal(test_image_count(render_at(0.08), RED), 0);
}

TEST(an_image_fades_into_and_out_of_a_clear_one) {
    place(load_test_image(test_image_colors(16, 3, (Rgba[]){RED, CLEAR, CLEAR}),
                          "{'interpolate': true}"),
          64, 0, 0);
    assert_rect(test_image_find(render_at(0.025), RGB(191, 0, 0)), 56, 56, 16, 16);
    assert_color(middle_at(0.15), BLACK);
    assert_rect(test_image_find(render_at(0.225), RGB(64, 0, 0)), 56, 56, 16, 16);
}

TEST(the_clock_starts_with_the_entity_unless_the_phase_is_global) {
    wisp_entity *entity = place_colors(NULL);
    entity->animation.start = 864000.1; // ten days in
    assert_color(middle_at(864000.2), GREEN);
    assert_int_equal(wisp_set_setting(library, entity->animation.sprite, "phase", "\"global\""),
                     WISP_OK);
    assert_color(middle_at(864000.2), BLUE);
    entity->flags = WISP_ENTITY_ONCE;
    assert_color(middle_at(864000.2), GREEN);
    assert_color(middle_at(864000.45), BLUE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_fade_mixes_by_the_part_that_has_passed),
        SCENE_TEST(interpolation_is_off_by_setting_or_for_all),
        SCENE_TEST(each_image_fades_at_its_own_size_and_origin),
        SCENE_TEST(alpha_test_cuts_after_the_mix),
        SCENE_TEST(an_image_fades_into_and_out_of_a_clear_one),
        SCENE_TEST(the_clock_starts_with_the_entity_unless_the_phase_is_global),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
