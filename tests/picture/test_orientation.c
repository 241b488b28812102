// The card is 32 units square: red and green above blue and yellow.
#include "tests/picture/scene.h"

static wisp_entity *place_card(const char *orientation, float x, float y, float z) {
    char *settings = text_format("{'orientation': '%s', 'filter': 'nearest'}", orientation);
    const wisp_sprite sprite = load_test_image(test_image_quarters(32), settings);
    free(settings);
    return place(sprite, x, y, z);
}

static void assert_square_on(void) {
    assert_rect(test_image_find(render(), RED), 48, 48, 16, 16);
    assert_rect(test_image_find(&scene.picture, YELLOW), 64, 64, 16, 16);
}

// Puts the eye 64 units from the origin, looking down at it by 60 degrees.
static void look_steeply_down(void) {
    set_camera(-32, 0, 55.42563F, 60, 0, 0);
}

TEST(parallel_follows_the_view_and_not_the_entity) {
    wisp_entity *card = place_card("parallel", 0, 0, 0);
    memcpy(card->angles, (float[]){20, 50, 70}, sizeof card->angles);
    look_steeply_down();
    assert_square_on();
    set_camera(0, -64, 0, 0, 90, 35);
    assert_square_on();
}

TEST(upright_modes_are_foreshortened_from_above) {
    for (int i = 0; i < 2; i++) {
        scene.entities.count = 0;
        place_card(i ? "facingUpright" : "parallelUpright", 0, 0, 0);
        look_steeply_down();
        // The top edge is 8 up at a depth of 50.1, and the bottom 8 down at 77.9: 10.2 and 6.6
        // pixels from the middle.
        const wisp_rect seen = test_image_find_other(render(), BLACK);
        assert_int_equal(seen.y, 54);
        assert_int_equal(seen.y + seen.height, 71);
        assert_color(pixel_at(60, 60), RED);
    }
}

TEST(parallel_upright_stays_level_when_the_view_rolls) {
    place_card("parallelUpright", 64, 0, 0);
    set_camera(0, 0, 0, 0, 0, 90); // the eye leans right, so up in the world is to the left
    assert_rect(test_image_find(render(), RED), 48, 64, 16, 16);
}

TEST(off_to_the_side_only_facing_upright_turns_to_the_eye) {
    place_card("parallelUpright", 64, -32, 0);
    assert_rect(test_image_find_other(render(), BLACK), 80, 48, 32, 32);
    scene.entities.count = 0;
    place_card("facingUpright", 64, -32, 0);
    // Its right is (-1, -2) / sqrt(5), so its edges are at (71.2, -17.7) and (56.8, -46.3): columns
    // 79.9 and 116.1, where it is 36 pixels tall.
    assert_rect(test_image_find_other(render(), BLACK), 80, 46, 36, 36);
}

TEST(oriented_follows_the_entity_and_shows_from_behind) {
    wisp_entity *card = place_card("oriented", 64, 0, 0);
    assert_square_on();
    card->angles[1] = 180;
    assert_rect(test_image_find(render(), RED), 64, 48, 16, 16);
    card->angles[1] = 90;
    assert_rect(test_image_find_other(render(), BLACK), 0, 0, 0, 0);

    memcpy(card->angles, (float[]){90, 30, 40}, sizeof card->angles);
    set_camera(64, 0, 64, 90, 30, 40);
    assert_square_on();
}

TEST(parallel_oriented_turns_counterclockwise_by_the_roll) {
    wisp_entity *card = place_card("parallelOriented", 0, 0, 0);
    card->angles[1] = 45;
    look_steeply_down();
    assert_square_on();
    card->angles[2] = 90;
    assert_rect(test_image_find(render(), GREEN), 48, 48, 16, 16);
    assert_rect(test_image_find(&scene.picture, RED), 48, 64, 16, 16);
}

TEST(the_quad_pivots_on_its_origin_and_takes_both_scales) {
    const wisp_sprite sprite =
        load_test_image(test_image_solid(8, 4, RED),
                        "{'origin': [-2, 4], 'scale': 3, 'orientation': 'parallelOriented'}");
    wisp_entity *entity = place(sprite, 64, 10, -20);
    entity->scale = 0.5F;
    assert_rect(test_image_find(render(), RED), 57, 78, 12, 6);
    entity->angles[2] = 180;
    assert_rect(test_image_find(render(), RED), 39, 84, 12, 6);
}

TEST(straight_down_an_upright_sprite_still_has_a_right) {
    for (int i = 0; i < 2; i++) {
        scene.entities.count = 0;
        place_card(i ? "facingUpright" : "parallelUpright", 0, 0, 0);
        set_camera(0, 0, 64, 90, 0, 0);
        assert_true(test_image_find_other(render(), BLACK).height <= 1); // edge on
        // Still looking straight down, but from beside it, the eye sees its face.
        set_camera(-40, 0, 64, 90, 0, 0);
        assert_color(test_image_pixel(render(), 58, 16), RED);
        set_camera(0, 0, 0, 0, 0, 0);
        assert_rect(test_image_find_other(render(), BLACK), 0, 0, 0, 0);
    }
}

TEST(an_oriented_sprite_never_fights_the_floor_that_it_lies_on) {
    build_world(BLUE, 1, &(WorldQuad){{-9000, -9000, 0}, {18000, 0, 0}, {0, 18000, 0}});
    for (int i = 0; i < 2; i++) {
        scene.entities.count = 0;
        const wisp_sprite sprite = load_test_image(
            test_image_solid(8, 8, RED), i ? "{'orientation': 'oriented'}"
                                           : "{'orientation': 'oriented', 'blend': 'alphaTest'}");
        wisp_entity *decal = place(sprite, 0, 0, 0);
        decal->angles[0] = 90;
        decal->scale = 2250; // as large as the floor
        set_camera(10, 20, 22, 10, 33, 5);
        assert_true(test_image_count(render(), RED) > SIDE * SIDE / 2);
        assert_true(test_image_count(&scene.picture, BLUE) <= 2);
    }
}

TEST(culling_keeps_what_reaches_into_view) {
    const wisp_sprite sprite =
        load_test_image(test_image_solid(8, 8, RED), "{'origin': [-200, 4]}");
    place(sprite, 64, 200, 0);
    place(sprite, 64, 400, 0);
    place(sprite, -500, 0, 0);
    place(sprite, NAN, 0, 0);
    assert_rect(test_image_find(render(), RED), 64, 60, 8, 8);
    assert_int_equal(stats()->sprites, 1);
}

TEST(a_mirrored_entity_is_flipped_about_its_origin) {
    place(load_test_image(test_image_quarters(16), "{'origin': [4, 8], 'filter': 'nearest'}"), 64,
          0, 0)
        ->flags = WISP_ENTITY_MIRRORED;
    assert_rect(test_image_find(render(), RED), 60, 56, 8, 8);
    assert_rect(test_image_find(&scene.picture, YELLOW), 52, 64, 8, 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(parallel_follows_the_view_and_not_the_entity),
        SCENE_TEST(upright_modes_are_foreshortened_from_above),
        SCENE_TEST(parallel_upright_stays_level_when_the_view_rolls),
        SCENE_TEST(off_to_the_side_only_facing_upright_turns_to_the_eye),
        SCENE_TEST(oriented_follows_the_entity_and_shows_from_behind),
        SCENE_TEST(parallel_oriented_turns_counterclockwise_by_the_roll),
        SCENE_TEST(the_quad_pivots_on_its_origin_and_takes_both_scales),
        SCENE_TEST(straight_down_an_upright_sprite_still_has_a_right),
        SCENE_TEST(an_oriented_sprite_never_fights_the_floor_that_it_lies_on),
        SCENE_TEST(culling_keeps_what_reaches_into_view),
        SCENE_TEST(a_mirrored_entity_is_flipped_about_its_origin),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
