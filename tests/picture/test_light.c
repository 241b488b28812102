#include "tests/picture/shadow_scene.h"

// Where x is negative the light is a quarter of full red. Elsewhere it is (2, 0.5, 0.5).
static void map_light(void *user, const float origin[3], float rgb[3]) {
    (void)user;
    rgb[0] = origin[0] < 0 ? 0.25F : 2;
    rgb[1] = rgb[2] = origin[0] < 0 ? 0 : 0.5F;
}

static wisp_entity *place_gray(const char *settings, float x, float y) {
    return place(load_test_image(test_image_solid(8, 8, GRAY(200)), settings), x, y, 0);
}

TEST(a_lit_sprite_takes_the_light_at_its_origin_in_the_same_draw_as_an_unlit_one) {
    scene.view.map_light = map_light;
    place_gray("{'lit': true}", -20, 0);
    place_gray("{'lit': true}", 20, 0);
    place_gray(NULL, -20, 20);
    wisp_entity *own = place_gray("{'lit': true}", 20, 20);
    own->flags = WISP_ENTITY_OWN_LIGHT;
    own->light[2] = 0.1F;
    wisp_destroy_world(scene.renderer, scene.world);
    scene.world = NULL;
    assert_color(test_image_pixel(render(), 44, 64), RGB(50, 0, 0));
    assert_color(pixel_at(84, 64), RGB(200, 100, 100)); // capped at 1
    assert_color(pixel_at(44, 44), GRAY(200));
    assert_color(pixel_at(84, 44), RGB(0, 0, 20));
    assert_int_equal(stats()->sprite_draws, 1);
}

TEST(a_dynamic_light_adds_its_colour_by_distance_to_sprites_and_the_world) {
    scene.view.map_light = map_light;
    place_gray("{'lit': true}", -40, 0)->origin[2] = 0.01F;
    wisp_light *light = add_light(-10, 0, 40, 100, false);
    light->color[1] = 0.5F;
    light->color[2] = 0;
    assert_color(test_image_pixel(render(), 24, 64), RGB(150, 50, 0)); // 50 away, and so half
    assert_color(pixel_at(54, 64), RGB(160, 130, 100));
    assert_color(pixel_at(84, 64), RGB(150, 125, 100));
    light->radius = 39;
    assert_color(test_image_pixel(render(), 24, 64), RGB(50, 0, 0));
    assert_color(pixel_at(54, 64), GRAY(100));
}

TEST(an_entity_carries_the_light_of_its_settings) {
    place_gray("{'light': {'color': [0, 1, 0], 'radius': 200}}", 0, 0)->origin[2] = 100;
    assert_color(test_image_pixel(render(), 64, 64), RGB(100, 150, 100));
    size_t count;
    const wisp_light *lights = wisp_get_lights(scene.renderer, &count);
    assert_true(count == 1 && lights[0].origin[2] == 100);

    scene.entities.items[0].alpha = 0.5F;
    assert_color(test_image_pixel(render(), 64, 64), RGB(100, 125, 100));
    scene.entities.items[0].alpha = 0;
    render();
    wisp_get_lights(scene.renderer, &count);
    assert_int_equal(count, 0);
}

TEST(many_lights_add_up) {
    for (int i = 0; i < 70; i++)
        add_light(0, 0, 90, 100, false)->color[0] = 0.1F;
    place_gray("{'lit': true}", 0, 0)->flags = WISP_ENTITY_OWN_LIGHT;
    scene.entities.items[0].origin[2] = 0.01F;
    assert_near(test_image_pixel(render(), 64, 64).r, 200 * 70 * 0.01, 2);
    assert_near(floor_at(5, 0), 100 * (1 + 64 * 0.00983), 2); // the world takes the nearest 64
}

TEST(fog_covers_the_world_and_shows_no_box_around_an_additive_sprite) {
    scene.view.fog = (wisp_fog){{0, 0, 1}, 0.8326F}; // half is left at 64
    TestImage flame = test_image_solid(32, 32, BLACK);
    test_image_fill(&flame, 0, RECT(12, 12, 8, 8), RED);
    place(load_test_image(flame, "{'blend': 'additive', 'filter': 'nearest'}"), 0, 0, 0.01F);
    assert_rect(test_image_find_other(render(), RGB(50, 50, 178)), 60, 60, 8, 8);
}

TEST(a_soft_sprite_fades_as_it_nears_what_is_behind_it) {
    wisp_entity *soft =
        place(load_test_image(test_image_solid(8, 8, GRAY(200)), "{'soft': 16}"), 0, 0, 0);
    const float heights[] = {0.01F, 4, 8, 16, 40};
    const int expected[] = {100, 125, 150, 200, 200};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        soft->origin[2] = heights[i];
        assert_near(test_image_pixel(render(), 64, 64).r, expected[i], 1);
    }
    soft->origin[2] = 4;
    place_gray("{'blend': 'additive'}", 20, 0)->origin[2] = 0.01F;
    assert_color(test_image_pixel(render(), 84, 64), WHITE); // a sprite that is not soft
    assert_int_equal(stats()->sprite_draws, 1);

    for (int column = 0; column < 4; column++)
        scene.view.projection[4 * column + 2] *= -1;
    scene.view.reversed_depth = true;
    assert_near(test_image_pixel(render(), 64, 64).r, 125, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SHADOW_TEST(a_lit_sprite_takes_the_light_at_its_origin_in_the_same_draw_as_an_unlit_one),
        SHADOW_TEST(a_dynamic_light_adds_its_colour_by_distance_to_sprites_and_the_world),
        SHADOW_TEST(an_entity_carries_the_light_of_its_settings),
        SHADOW_TEST(many_lights_add_up),
        SHADOW_TEST(fog_covers_the_world_and_shows_no_box_around_an_additive_sprite),
        SHADOW_TEST(a_soft_sprite_fades_as_it_nears_what_is_behind_it),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
