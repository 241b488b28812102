// Pixels that are not square, and sprites that are sized and placed by what is visible of them.
#include "tests/picture/shadow_scene.h"

enum { HALF_SHADE = 75 };

static wisp_entity *place_card(const char *orientation, double aspect) {
    char *settings = text_format("{'orientation': '%s', 'aspect': %g, 'filter': 'nearest'}",
                                 orientation, aspect);
    const wisp_sprite sprite = load_test_image(test_image_quarters(32), settings);
    free(settings);
    scene.entities.count = 0;
    return place(sprite, 64, 0, 0);
}

TEST(aspect_changes_only_the_height_in_every_orientation) {
    for (int i = 0; i <= WISP_ORIENT_PARALLEL_ORIENTED; i++) {
        place_card(wisp_orientation_name((wisp_orientation)i), 1.5);
        assert_rect(test_image_find(render(), RED), 48, 40, 16, 24);
        assert_rect(test_image_find(&scene.picture, YELLOW), 64, 64, 16, 24);
        place_card(wisp_orientation_name((wisp_orientation)i), 0.5)->scale = 2;
        assert_rect(test_image_find_other(render(), BLACK), 32, 48, 64, 32);
    }
}

TEST(the_stretch_rolls_with_the_sprite) {
    for (int i = 0; i < 2; i++) {
        place_card(i ? "oriented" : "parallelOriented", 2)->angles[2] = 90;
        assert_rect(test_image_find_other(render(), BLACK), 32, 48, 64, 32);
    }
}

TEST(a_tall_sprite_is_not_culled_while_its_top_is_in_view) {
    // It reaches 128 up, to z = -52. With square pixels it would lie far outside the view.
    place_card("parallel", 8)->origin[2] = -180;
    assert_rect(test_image_find_other(render(), BLACK), 48, 116, 32, 12);
}

TEST(an_entitys_quad_follows_the_aspect) {
    const wisp_entity *entity = place_card("parallel", 1.25);
    render();
    wisp_quad quad;
    assert_int_equal(wisp_get_entity_quad(scene.renderer, entity, &quad), WISP_OK);
    assert_near(quad.corners[0][1], 16, 1e-4);
    assert_near(quad.corners[0][2], 20, 1e-4);
    assert_near(quad.visible[2][2], -20, 1e-4);
}

TEST(feet_and_height_stand_padded_art_on_the_entity) {
    TestImage picture = test_image_blank(100, 100, 1);
    test_image_fill(&picture, 0, RECT(70, 20, 6, 10), RED);
    // Ten rows make 40 units, so a pixel is 4 high and 2 wide.
    place(load_test_image(picture,
                          "{'origin': 'feet', 'height': 40, 'aspect': 2, 'filter': 'nearest'}"),
          64, 0, 0);
    assert_rect(test_image_find(render(), RED), 58, 24, 12, 40);
}

TEST(the_suns_shadow_follows_the_aspect) {
    // It stands from 76 to 124 up, so at 45 degrees its shadow is 48 long.
    place_caster(WHITE, ", 'orientation': 'parallelUpright', 'aspect': 1.5", -100, 0, 100);
    scene.options.shadow_pitch = -45;
    render();
    assert_near(darker_than(HALF_SHADE).x, 40, 1);
    assert_near(darker_than(HALF_SHADE).width, 48, 1);
    assert_int_equal(darker_than(HALF_SHADE).height, 32);
}

TEST(a_contact_shadow_lies_at_the_stretched_feet) {
    // Only the lowest row is visible, so the shadow is mostly the disc. The row ends at 100 -
    // 2 * 16 = 68, so the disc's shadow falls 68 along. With square pixels it would be 84.
    TestImage picture = test_image_blank(32, 32, 1);
    test_image_fill(&picture, 0, RECT(0, 31, 32, 1), WHITE);
    place(load_caster(picture, ", 'orientation': 'parallelUpright', 'aspect': 2"), -68, 0, 100);
    scene.options.shadow_pitch = -45;
    scene.options.shadow_contact = true;
    render();
    const wisp_rect shadow = darker_than(HALF_SHADE);
    assert_near(shadow.x + shadow.width / 2.0, MIDDLE, 1.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(aspect_changes_only_the_height_in_every_orientation),
        SCENE_TEST(the_stretch_rolls_with_the_sprite),
        SCENE_TEST(a_tall_sprite_is_not_culled_while_its_top_is_in_view),
        SCENE_TEST(an_entitys_quad_follows_the_aspect),
        SCENE_TEST(feet_and_height_stand_padded_art_on_the_entity),
        SHADOW_TEST(the_suns_shadow_follows_the_aspect),
        SHADOW_TEST(a_contact_shadow_lies_at_the_stretched_feet),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
