// depthBias, lean and flares.
#include "tests/picture/scene.h"

#include <cglm/cglm.h>

static wisp_sprite load_square(const char *settings) {
    return load_test_image(test_image_solid(32, 32, RED), settings);
}

// Builds a wall that faces the eye, and covers y from `left` to the far right.
static void build_wall(Rgba color, float x, float left) {
    build_world(color, 1, &(WorldQuad){{x, left, -900}, {0, -1800, 0}, {0, 0, 1800}});
}

static void use_orthographic_view(void) {
    mat4 projection;
    glm_ortho(-MIDDLE, MIDDLE, -MIDDLE, MIDDLE, 1, 1000, projection);
    memcpy(scene.view.projection, projection, sizeof projection);
}

static void check_depth_bias(void) {
    const wisp_sprite sprite = load_square("{'blend': 'alphaTest'}");
    place(sprite, 64, 0, 0);
    build_wall(BLUE, 44, 0);
    assert_rect(test_image_find(render(), RED), 48, 48, 16, 32);
    wisp_set_setting(library, sprite, "depthBias", "19.5");
    assert_rect(test_image_find(render(), RED), 48, 48, 16, 32);
    wisp_set_setting(library, sprite, "depthBias", "20.5");
    assert_rect(test_image_find(render(), RED), 48, 48, 32, 32);
    wisp_set_setting(library, sprite, "depthBias", "1000"); // which is beyond the eye
    assert_rect(test_image_find(render(), RED), 48, 48, 32, 32);
}

TEST(a_depth_bias_clears_a_wall_within_it_and_moves_no_pixel) {
    check_depth_bias();
}

TEST(a_depth_bias_is_the_same_in_an_orthographic_view) {
    use_orthographic_view();
    check_depth_bias();
}

TEST(a_soft_sprite_fades_by_its_biased_depth_and_fog_ignores_the_bias) {
    place(load_square("{'blend': 'alpha', 'soft': 20, 'depthBias': 30}"), 64, 0, 0);
    build_wall(BLACK, 44, 900);
    render();
    assert_color(middle_pixel(), RGB(128, 0, 0));
    scene.view.fog_end = 128;
    render();
    assert_color(middle_pixel(), RGB(64, 0, 0));
}

static size_t count_pixels_that_pick_gets_wrong(void) {
    size_t count = 0;
    render();
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        const int32_t x = i % SIDE, y = i / SIDE;
        const wisp_ray ray = wisp_make_ray(&scene.view, (float)x + 0.5F, (float)y + 0.5F, 5000);
        wisp_hit hit;
        assert_int_equal(wisp_pick(library, &scene.view, &ray, scene.entities.items, 1, &hit),
                         WISP_OK);
        count += hit.is_hit != (pixel_at(x, y).r > 0);
    }
    return count;
}

TEST(a_sprite_leans_about_its_feet_and_the_queries_agree) {
    static const char *const SETTINGS[] = {"{'orientation': 'parallelUpright', 'lean': 0.5}",
                                           "{'orientation': 'facingUpright', 'lean': 0.5}"};
    set_camera(-30, 0, 16 + 30 * sqrtf(3), 60, 0, 0);
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        scene.entities.count = 0;
        wisp_entity *entity = place(load_square(SETTINGS[i]), 0, 0, 16);
        assert_in_range(count_pixels_that_pick_gets_wrong(), 0, 2);
        wisp_quad quad;
        assert_int_equal(wisp_get_entity_quad(scene.renderer, entity, &quad), WISP_OK);
        assert_near(quad.corners[3][0], 0, 1e-3);
        assert_near(quad.corners[3][2], 0, 1e-3);
        assert_near(quad.corners[0][0], 32 * 0.5, 1e-3); // half of 60 degrees
        assert_near(quad.corners[0][2], 32 * sqrt(3) / 2, 1e-3);
        entity->origin[1] = 25;
        entity->scale = 1.3F;
        assert_in_range(count_pixels_that_pick_gets_wrong(), 0, 2);
    }
}

TEST(from_straight_above_a_leaning_sprite_lies_on_the_floor) {
    build_world(BLUE, 1, &(WorldQuad){{-500, -500, 0}, {1000, 0, 0}, {0, 1000, 0}});
    set_camera(0, 0, 64, 90, 90, 0);
    const wisp_sprite sprite =
        load_square("{'orientation': 'parallelUpright', 'origin': [16, 30], 'blend': 'alphaTest'}");
    place(sprite, 0, 0, 0);
    assert_int_equal(test_image_count(render(), RED), 0);
    wisp_set_setting(library, sprite, "lean", "1");
    assert_rect(test_image_find(render(), RED), 48, 34, 32, 32);
    assert_int_equal(test_image_count(&scene.picture, RED), 32 * 32);
}

TEST(an_eye_below_makes_nothing_lean_and_other_orientations_warn) {
    const wisp_sprite sprite = load_square("{'orientation': 'parallelUpright'}");
    place(sprite, 50, 0, 40);
    set_camera(0, 0, 0, -40, 0, 0);
    render();
    TestImage upright = copy_picture();
    wisp_set_setting(library, sprite, "lean", "1");
    assert_int_equal(test_image_difference(render(), &upright), 0);
    test_image_free(&upright);
    load_square("{'lean': 1}");
    assert_logged_once("parallelUpright");
}

// At 200 units it is 100 units wide, which is 32 pixels.
static wisp_entity *place_flare(float x) {
    wisp_entity *entity = place(load_square("{'blend': 'alphaTest'}"), x, 0, 0);
    entity->scale = 100 / 32.0F;
    entity->flags = WISP_ENTITY_FLARE;
    return entity;
}

TEST(a_flare_keeps_its_size_and_dims_with_distance) {
    static const float DISTANCES[] = {100, 200, 400, 3000}, SHARES[] = {1, 0.475F, 0.11875F, 0.05F};
    scene.background = BLUE;
    wisp_entity *flare = place_flare(0);
    for (size_t i = 0; i < COUNT_OF(DISTANCES); i++) {
        flare->origin[0] = DISTANCES[i];
        assert_rect(test_image_find(render(), RGB((uint8_t)(255 * SHARES[i]), 0, 255)), 48, 48, 32,
                    32);
        assert_int_equal(count_pixels_that_pick_gets_wrong(), 0);
    }
    flare->origin[0] = 400;
    flare->flags |= WISP_ENTITY_NO_FALLOFF;
    assert_rect(test_image_find(render(), RGB(255, 0, 255)), 56, 56, 16, 16);
}

TEST(a_flare_is_whole_or_hidden_as_its_origin_is) {
    wisp_entity *flare = place_flare(100);
    const TestImage *(*const draws[])(void) = {render, render_multisampled};
    for (size_t i = 0; i < COUNT_OF(draws); i++) {
        scene.view.multisampled = draws[i] == render_multisampled;
        build_wall(BLACK, 64, -4);
        assert_rect(test_image_find(draws[i](), RED), 48, 48, 32, 32);
        build_wall(BLACK, 64, 4);
        assert_int_equal(test_image_count(draws[i](), BLACK), SIDE * SIDE);
        build_wall(BLACK, 64, 0); // its edge runs through the origin
        assert_rect(test_image_find(draws[i](), RGB(128, 0, 0)), 48, 48, 32, 32);
        build_wall(BLACK, 93, 900); // a lamp's origin may lie a little inside its wall
        assert_rect(test_image_find(draws[i](), RED), 48, 48, 32, 32);
    }
    scene.view.multisampled = false;
    build_wall(BLACK, 500, 900);
    flare->origin[1] = 102; // just off the screen
    assert_int_equal(test_image_count(render(), BLACK), SIDE * SIDE);
}

TEST(a_flare_in_a_set_shares_a_draw_with_a_sprite_that_a_wall_cuts) {
    wisp_set *set;
    assert_int_equal(wisp_create_set(scene.renderer, &set), WISP_OK);
    assert_int_equal(wisp_add_member(set, place_flare(100), NULL), WISP_OK);
    scene.entities.count = 0;
    scene.view.sets = &set;
    scene.view.set_count = 1;
    place(load_test_image(test_image_solid(32, 32, GREEN), "{'blend': 'alpha'}"), 64, 0, 40);
    build_wall(BLACK, 32, -2);
    assert_rect(test_image_find(render(), RED), 48, 48, 32, 32);
    assert_rect(test_image_find(&scene.picture, GREEN), 48, 8, 20, 32);
    assert_int_equal(stats()->sprite_draws, 1);
    wisp_destroy_set(scene.renderer, set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_depth_bias_clears_a_wall_within_it_and_moves_no_pixel),
        SCENE_TEST(a_depth_bias_is_the_same_in_an_orthographic_view),
        SCENE_TEST(a_soft_sprite_fades_by_its_biased_depth_and_fog_ignores_the_bias),
        SCENE_TEST(a_sprite_leans_about_its_feet_and_the_queries_agree),
        SCENE_TEST(from_straight_above_a_leaning_sprite_lies_on_the_floor),
        SCENE_TEST(an_eye_below_makes_nothing_lean_and_other_orientations_warn),
        SCENE_TEST(a_flare_keeps_its_size_and_dims_with_distance),
        SCENE_TEST(a_flare_is_whole_or_hidden_as_its_origin_is),
        SCENE_TEST(a_flare_in_a_set_shares_a_draw_with_a_sprite_that_a_wall_cuts),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
