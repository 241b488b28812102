// What a host relies on when it embeds the renderer, in a core and in a compatibility context.
#include "tests/picture/scene.h"

#include <cglm/cglm.h>

static const int32_t VIEWPORT[] = {0, 0, SIDE, SIDE};

static void place_red_before_green(void) {
    place(load_test_image(test_image_solid(16, 16, RED), "{'blend': 'alphaTest'}"), 64, 0, 0);
    place(load_test_image(test_image_solid(64, 64, GREEN), NULL), 128, 0, 0);
}

static void assert_red_before_green(const TestImage *picture) {
    assert_rect(test_image_find(picture, RED), 56, 56, 16, 16);
    assert_rect(test_image_find(picture, GREEN), 48, 48, 32, 32);
}

TEST(reversed_depth_draws_the_same) {
    place_red_before_green();
    for (int column = 0; column < 4; column++)
        scene.view.projection[4 * column + 2] *= -1;
    scene.view.reversed_depth = true;
    assert_red_before_green(render());
}

TEST(an_orthographic_view_works) {
    place_red_before_green();
    mat4 projection;
    glm_ortho(-64, 64, -64, 64, 1, 1000, projection);
    memcpy(scene.view.projection, projection, sizeof projection);
    assert_rect(test_image_find(render(), RED), 56, 56, 16, 16);
    assert_rect(test_image_find(&scene.picture, GREEN), 32, 32, 64, 64);
}

TEST(a_second_renderer_draws_the_same_sprites) {
    put_file("plain", test_image_encode(test_image_solid(16, 16, RED), encode_png));
    wisp_sprite sprite;
    assert_int_equal(wisp_load_sprite(library, "plain", 0, &sprite), WISP_OK);
    place(sprite, 64, 0, 0);
    render(); // the upload frees the pixels
    wisp_renderer *first = scene.renderer;
    scene.renderer = make_renderer(0);
    assert_rect(test_image_find(render(), RED), 56, 56, 16, 16);
    wisp_destroy_renderer(scene.renderer);
    scene.renderer = first;
    assert_rect(test_image_find(render(), RED), 56, 56, 16, 16);
}

TEST(a_failed_sprite_is_a_placeholder_and_a_stale_one_is_nothing) {
    wisp_sprite sprite;
    assert_int_equal(wisp_load_sprite(library, "missing", 0, &sprite), WISP_ERROR_NOT_FOUND);
    place(sprite, 64, 0, 0);
    assert_int_equal(test_image_count(render(), RGB(255, 0, 255)), 32 * 32 / 2);
    wisp_unload_sprite(library, sprite);
    assert_rect(test_image_find_other(render(), BLACK), 0, 0, 0, 0);
}

TEST(pictures_keep_their_order_and_their_part_in_one_draw) {
    const wisp_sprite card =
        load_test_image(test_image_quarters(4), "{'origin': [9, 9], 'scale': 5}");
    const wisp_picture pictures[] = {
        {.sprite = card,
         .source = {2, 0, 2, 2},
         .x = 10,
         .y = 20,
         .width = 40,
         .height = 30,
         .color = {1, 1, 1, 1}},
        {.x = 40, .y = 40, .width = 20, .height = 20, .color = {0, 0, 1, 0.5F}},
        {.sprite = card, .x = 100, .y = 100, .width = 4, .height = 4, .color = {1, 1, 1, 1}},
    };
    render();
    assert_int_equal(wisp_draw_2d(scene.renderer, VIEWPORT, pictures, 3), WISP_OK);
    assert_int_equal(test_image_count(read_back(), GREEN),
                     40 * 30 - 100 + 4); // no neighbour's colour
    assert_rect(test_image_find(&scene.picture, RGB(0, 128, 128)), 40, 40, 10, 10);
    assert_rect(test_image_find(&scene.picture, YELLOW), 102, 102, 2, 2);
    assert_int_equal(stats()->hud_draws, 1);
}

TEST(wrong_calls_are_errors) {
    wisp_world *world;
    const wisp_world_desc stray = {.indices = (uint32_t[]){0}, .index_count = 1};
    assert_int_equal(wisp_draw_cutouts(scene.renderer), WISP_ERROR_ARGUMENT);
    assert_int_equal(wisp_prepare_frame(scene.renderer, &(wisp_view){0}, NULL, 0),
                     WISP_ERROR_ARGUMENT);
    assert_int_equal(wisp_set_options(scene.renderer, &(wisp_options){.texture_mode = 6}),
                     WISP_ERROR_ARGUMENT);
    assert_int_equal(wisp_create_world(scene.renderer, &stray, &world), WISP_ERROR_ARGUMENT);
    wisp_options later = scene.options;
    later.reserved[COUNT_OF(later.reserved) - 1] = 1;
    assert_int_equal(wisp_set_options(scene.renderer, &later), WISP_ERROR_ARGUMENT);
    assert_int_equal(
        wisp_create_world(scene.renderer, &(wisp_world_desc){.reserved[7] = 1}, &world),
        WISP_ERROR_ARGUMENT);
    scene.view.reserved[COUNT_OF(scene.view.reserved) - 1] = 1;
    assert_int_equal(wisp_prepare_frame(scene.renderer, &scene.view, NULL, 0), WISP_ERROR_ARGUMENT);
    scene.options.shadow_darkness = NAN;
    assert_int_equal(wisp_set_options(scene.renderer, &scene.options), WISP_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(reversed_depth_draws_the_same),
        SCENE_TEST(an_orthographic_view_works),
        SCENE_TEST(a_second_renderer_draws_the_same_sprites),
        SCENE_TEST(a_failed_sprite_is_a_placeholder_and_a_stale_one_is_nothing),
        SCENE_TEST(pictures_keep_their_order_and_their_part_in_one_draw),
        SCENE_TEST(wrong_calls_are_errors),
    };
    return cmocka_run_group_tests_name("core", tests, context_open, context_close) +
           cmocka_run_group_tests_name("compatibility", tests, context_open_compatibility,
                                       context_close);
}
