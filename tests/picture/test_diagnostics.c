#include "tests/picture/scene.h"

static void assert_point(const float point[3], float x, float y, float z) {
    require(fabsf(point[0] - x) + fabsf(point[1] - y) + fabsf(point[2] - z) < 1e-3F,
            "%g %g %g is not %g %g %g", point[0], point[1], point[2], x, y, z);
}

TEST(an_entitys_quad_has_the_untrimmed_and_the_visible_corners) {
    TestImage picture = test_image_blank(20, 30, 2);
    test_image_fill(&picture, 1, RECT(4, 6, 10, 20), RED);
    wisp_entity *entity = place(load_test_image(picture, "{'origin': [5, 30]}"), 64, 0, 0);
    entity->scale = 2;
    wisp_quad quad;
    assert_int_equal(wisp_get_entity_quad(scene.renderer, entity, &quad), WISP_ERROR_ARGUMENT);
    render_at(0.1);
    assert_int_equal(wisp_get_entity_quad(scene.renderer, entity, &quad), WISP_OK);
    assert_int_equal(quad.image, 1);
    assert_point(quad.corners[0], 64, 10, 60);
    assert_point(quad.corners[1], 64, -30, 60);
    assert_point(quad.corners[3], 64, 10, 0);
    assert_point(quad.visible[2], 64, -18, 8);
    wisp_unload_sprite(library, entity->animation.sprite);
    assert_int_equal(wisp_get_entity_quad(scene.renderer, entity, &quad), WISP_ERROR_NOT_LOADED);
}

TEST(a_sprites_slots_are_where_the_atlas_view_shows_its_images) {
    const Rgba colors[] = {RED, GREEN, BLUE};
    replace_renderer(64);
    const wisp_sprite sprite = load_test_image(test_image_colors(40, 3, colors), NULL);
    clear_picture();
    assert_int_equal(wisp_draw_atlas(scene.renderer, scene.view.viewport), WISP_OK);
    read_back();
    wisp_atlas_slot slots[3];
    assert_int_equal(wisp_get_atlas_slots(scene.renderer, sprite, scene.view.viewport, NULL, 0), 3);
    assert_int_equal(wisp_get_atlas_slots(scene.renderer, sprite, scene.view.viewport, slots, 3),
                     3);
    for (uint32_t i = 0; i < 3; i++) {
        assert_int_equal(slots[i].image, i);
        assert_color(pixel_at((int32_t)(slots[i].x + slots[i].width / 2),
                              (int32_t)(slots[i].y + slots[i].height / 2)),
                     colors[i]);
    }
}

static wisp_status reload_with(const char *fragment_shader) {
    put_text("mine/sprite.frag", fragment_shader);
    return wisp_reload_shaders(scene.renderer, "mine");
}

TEST(the_hosts_shaders_stand_in_unless_they_are_broken) {
    place(load_test_image(test_image_solid(8, 8, RED), NULL), 64, 0, 0);
    render();
    assert_int_equal(wisp_reload_shaders(scene.renderer, "mine"), WISP_ERROR_NOT_FOUND);
    assert_int_equal(reload_with("out vec4 o; void main() { o = vec4(0, 1, 0, 1); }"), WISP_OK);
    assert_color(test_image_pixel(render(), MIDDLE, MIDDLE), GREEN);
    assert_int_equal(reload_with("out vec4 o; void main() { o = oops; }"), WISP_ERROR_OPENGL);
    assert_contains(take_log(), "oops");
    assert_color(test_image_pixel(render(), MIDDLE, MIDDLE), GREEN);
    assert_int_equal(wisp_reload_shaders(scene.renderer, NULL), WISP_OK);
    assert_color(test_image_pixel(render(), MIDDLE, MIDDLE), RED);
}

TEST(a_fault_that_shows_only_later_falls_back_to_the_built_in_shader) {
    assert_int_equal(reload_with("oops"), WISP_OK);
    place(load_test_image(test_image_solid(8, 8, RED), NULL), 64, 0, 0);
    assert_color(test_image_pixel(render(), MIDDLE, MIDDLE), RED);
    assert_contains(take_log(), "refused the sprite shader");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(an_entitys_quad_has_the_untrimmed_and_the_visible_corners),
        SCENE_TEST(a_sprites_slots_are_where_the_atlas_view_shows_its_images),
        SCENE_TEST(the_hosts_shaders_stand_in_unless_they_are_broken),
        SCENE_TEST(a_fault_that_shows_only_later_falls_back_to_the_built_in_shader),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
