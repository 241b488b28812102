// Playbacks and the virtual screen.
#include "tests/support/fixture.h"

#include <wisp/hud.h>

static wisp_hud *hud;

static int hud_set_up(void **state) {
    return fixture_set_up(state) || wisp_create_hud(library, &hud) != WISP_OK ? -1 : 0;
}

static int hud_tear_down(void **state) {
    wisp_destroy_hud(hud);
    return fixture_tear_down(state);
}

#define HUD_TEST(name) cmocka_unit_test_setup_teardown(name, hud_set_up, hud_tear_down)

// The sprite has six images of 8x4 pixels, each lasting 100 ms.
static wisp_playback playback_of(const char *settings, wisp_clock clock) {
    wisp_playback playback;
    const wisp_sprite sprite = load_test_image(test_image_noise(8, 4, 6, 1), settings);
    assert_int_equal(wisp_create_playback(hud, sprite, clock, &playback), WISP_OK);
    return playback;
}

static wisp_playback_info at(wisp_playback playback, double game_time) {
    wisp_set_hud_time(hud, game_time, 0);
    const wisp_playback_info *info = wisp_get_playback(hud, playback);
    require(info, "the playback has no info");
    return *info;
}

TEST(each_has_its_own_clock_over_shared_images) {
    const wisp_playback first = playback_of(NULL, WISP_CLOCK_GAME);
    wisp_playback later, real;
    const wisp_sprite sprite = at(first, 0.2).sprite;
    wisp_create_playback(hud, sprite, WISP_CLOCK_GAME, &later);
    wisp_create_playback(hud, sprite, WISP_CLOCK_REAL, &real);
    wisp_set_hud_time(hud, 0.3, 0.5);
    assert_int_equal(wisp_get_playback(hud, first)->image, 3);
    assert_int_equal(wisp_get_playback(hud, later)->image, 1);
    assert_int_equal(wisp_get_playback(hud, real)->image, 5);
    assert_int_equal(wisp_get_playback(hud, real)->width, 8);
    assert_int_equal(wisp_get_playback(hud, real)->height, 4);
}

TEST(play_restarts_by_index_or_name_and_refuses_an_unknown_one) {
    const wisp_playback playback = playback_of(
        "{'sequences': [{'name': 'idle', 'to': 1}, {'name': 'fire', 'from': 2}]}", WISP_CLOCK_GAME);
    assert_int_equal(at(playback, 1).frame, 0);
    assert_int_equal(wisp_play_named(hud, playback, "fire"), WISP_OK);
    assert_int_equal(at(playback, 1.1).image, 3);
    assert_int_equal(wisp_play(hud, playback, 1), WISP_OK);
    assert_int_equal(at(playback, 1.1).image, 2);

    assert_int_equal(wisp_play_named(hud, playback, "Fire"), WISP_ERROR_ARGUMENT);
    assert_contains(take_log(), "no sequence \"Fire\"; it has idle, fire");
    assert_int_equal(wisp_play(hud, playback, 2), WISP_ERROR_ARGUMENT);
    assert_int_equal(wisp_play(hud, playback, -1), WISP_ERROR_ARGUMENT);
    assert_int_equal(at(playback, 1.3).image, 4);
}

TEST(pausing_a_new_speed_and_a_new_map_keep_the_position) {
    const wisp_playback playback = playback_of(NULL, WISP_CLOCK_GAME);
    at(playback, 0.15);
    wisp_pause_playback(hud, playback, true);
    assert_true(at(playback, 7).paused);
    assert_near(at(playback, 7).position, 0.15, 1e-9);
    wisp_pause_playback(hud, playback, false);
    wisp_set_playback_speed(hud, playback, 2);
    assert_near(at(playback, 7.1).position, 0.35, 1e-9);
    wisp_restart_hud_clock(hud, 0);
    assert_int_equal(at(playback, 0).image, 3);
    assert_int_equal(at(playback, 0.1).image, 5);
    assert_int_equal(wisp_set_playback_speed(hud, playback, -1), WISP_ERROR_ARGUMENT);
    assert_int_equal(wisp_set_playback_speed(hud, playback, NAN), WISP_ERROR_ARGUMENT);
}

TEST(the_duration_counts_repeats_and_speed) {
    const wisp_playback playback =
        playback_of("{'sequences': [{'repeat': 2}, {'repeat': 0}, {'to': 0}]}", WISP_CLOCK_GAME);
    wisp_set_playback_speed(hud, playback, 4);
    assert_near(at(playback, 0).duration, 0.3, 1e-9);
    assert_false(at(playback, 0.299).finished);
    assert_true(at(playback, 0.3).finished);
    assert_int_equal(at(playback, 5).image, 5);
    wisp_play(hud, playback, 1);
    assert_true(isinf(at(playback, 1e6).duration) && !at(playback, 1e6).finished);
    wisp_play(hud, playback, 2);
    assert_true(at(playback, 1e6).duration == 0 && at(playback, 1e6).finished);
}

TEST(the_view_wraps_and_does_not_restart) {
    const wisp_playback playback =
        playback_of("{'sequences': [{'rotations': 4, 'mirror': true}]}", WISP_CLOCK_GAME);
    at(playback, 0.1);
    wisp_set_playback_view(hud, playback, 6);
    assert_int_equal(at(playback, 0.1).image, 5);
    wisp_set_playback_view(hud, playback, -1);
    assert_int_equal(at(playback, 0.1).view, 3);
    wisp_picture picture;
    const wisp_element element = wisp_make_element(0, 0);
    wisp_make_picture(hud, playback, NULL, &element, &picture);
    assert_true(picture.image == 3 && picture.mirrored);
}

TEST(a_stale_handle_is_an_error_even_when_its_slot_is_used_again) {
    const wisp_playback old = playback_of(NULL, WISP_CLOCK_GAME);
    const wisp_sprite sprite = at(old, 0).sprite;
    wisp_destroy_playback(hud, old);
    wisp_playback fresh;
    wisp_create_playback(hud, sprite, WISP_CLOCK_GAME, &fresh);
    assert_null(wisp_get_playback(hud, old));
    assert_null(wisp_get_playback(hud, (wisp_playback){0}));
    assert_int_equal(wisp_play(hud, old, 0), WISP_ERROR_NOT_LOADED);
    wisp_unload_sprite(library, sprite);
    assert_null(wisp_get_playback(hud, fresh));
}

TEST(a_virtual_screen_is_scaled_to_fit_and_centred) {
    const wisp_screen wide = wisp_fit_screen(1000, 500, 320, 200, false);
    assert_near(wide.scale, 2.5, 0);
    assert_near(wide.margin_x, 40, 0); // (1000 / 2.5 - 320) / 2
    assert_near(wide.margin_y, 0, 0);
    const wisp_screen whole = wisp_fit_screen(1000, 500, 320, 200, true);
    assert_near(whole.scale, 2, 0);
    assert_near(whole.margin_x, 90, 0);
    assert_near(whole.margin_y, 25, 0);
    assert_near(wisp_fit_screen(160, 200, 320, 200, true).scale, 0.5, 0);
    assert_near(wisp_fit_screen(160, 200, 0, 0, true).width, 160, 0);
}

TEST(a_picture_is_its_region_times_every_scale) {
    const wisp_playback playback = playback_of(
        "{'scale': 3, 'origin': [1, 1], 'regions': {'a': [0, 0, 2, 2], 'b': [2, 1, 4, 3]}}",
        WISP_CLOCK_GAME);
    const wisp_screen screen = wisp_fit_screen(1000, 500, 320, 200, true);
    wisp_element element = wisp_make_element(10, 20);
    element.scale = 0.5F;
    element.region = "b";
    wisp_set_hud_time(hud, 0.125, 0);
    wisp_picture picture;
    assert_int_equal(wisp_make_picture(hud, playback, &screen, &element, &picture), WISP_OK);
    assert_rect(RECT(picture.x, picture.y, picture.width, picture.height), 200, 90, 12, 9);
    assert_rect(picture.source, 2, 1, 4, 3);
    assert_true(picture.image == 1 && picture.next_image == 2);
    assert_near(picture.fade, 0.25, 1e-4);

    element.region = "c";
    assert_int_equal(wisp_make_picture(hud, playback, &screen, &element, &picture),
                     WISP_ERROR_ARGUMENT);
    assert_contains(take_log(), "no region \"c\"; it has a, b");
    assert_near(picture.color[3], 0, 0);
    wisp_make_picture(hud, playback, &screen, &element, &picture);
    assert_string_equal(take_log(), "");
}

TEST(aspect_stretches_a_pictures_height) {
    const wisp_playback playback =
        playback_of("{'scale': 3, 'aspect': 2, 'regions': {'a': [2, 1, 4, 3]}}", WISP_CLOCK_GAME);
    wisp_element element = wisp_make_element(0, 0);
    element.region = "a";
    wisp_picture picture;
    assert_int_equal(wisp_make_picture(hud, playback, NULL, &element, &picture), WISP_OK);
    assert_true(picture.width == 12 && picture.height == 18);
}

TEST(a_stale_handle_never_comes_alive) {
    const wisp_playback stale = playback_of(NULL, WISP_CLOCK_GAME);
    const wisp_sprite sprite = at(stale, 0).sprite;
    wisp_playback playback = stale;
    for (int i = 0; i < 10000; i++) {
        wisp_destroy_playback(hud, playback);
        assert_int_equal(wisp_create_playback(hud, sprite, WISP_CLOCK_GAME, &playback), WISP_OK);
        assert_non_null(wisp_get_playback(hud, playback));
        assert_null(wisp_get_playback(hud, stale));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HUD_TEST(each_has_its_own_clock_over_shared_images),
        HUD_TEST(play_restarts_by_index_or_name_and_refuses_an_unknown_one),
        HUD_TEST(pausing_a_new_speed_and_a_new_map_keep_the_position),
        HUD_TEST(the_duration_counts_repeats_and_speed),
        HUD_TEST(the_view_wraps_and_does_not_restart),
        HUD_TEST(aspect_stretches_a_pictures_height),
        HUD_TEST(a_stale_handle_is_an_error_even_when_its_slot_is_used_again),
        HUD_TEST(a_virtual_screen_is_scaled_to_fit_and_centred),
        HUD_TEST(a_picture_is_its_region_times_every_scale),
        HUD_TEST(a_stale_handle_never_comes_alive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
