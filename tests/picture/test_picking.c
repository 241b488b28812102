// wisp_pick agrees with what is drawn, pixel for pixel.
#include "tests/picture/scene.h"

static wisp_hit pick_at(float x, float y) {
    const wisp_ray ray = wisp_make_ray(&scene.view, x, y, 1024);
    wisp_hit hit;
    assert_int_equal(
        wisp_pick(library, &scene.view, &ray, scene.entities.items, scene.entities.count, &hit),
        WISP_OK);
    return hit;
}

// A red frame, 32 pixels square, around a hole from (8, 8) to (24, 16).
static TestImage holed_square(void) {
    TestImage picture = test_image_solid(32, 32, RED);
    test_image_fill(&picture, 0, RECT(8, 8, 16, 8), CLEAR);
    return picture;
}

TEST(a_ray_passes_through_a_hole_to_the_sprite_behind_and_stops_at_its_end) {
    const wisp_sprite sprite = load_test_image(holed_square(), NULL);
    place(load_test_image(test_image_solid(64, 64, GREEN), NULL), 128, 0, 0);
    place(sprite, 64, 0, 0); // its top left is at pixel (48, 48)
    render();                // which frees the pixels
    wisp_hit hit = pick_at(50.5F, 70.5F);
    assert_true(hit.is_hit && hit.entity == 1 && hit.pixel[0] == 2 && hit.pixel[1] == 22);
    assert_near(hit.point[0], 64, 1e-3);
    assert_near(hit.point[1], 13.5, 1e-3);
    assert_near(hit.point[2], -6.5, 1e-3);
    hit = pick_at(64, 60);
    assert_true(hit.is_hit && hit.entity == 0);
    assert_false(pick_at(10, 10).is_hit);

    const wisp_ray short_of_it = {.from = {0, 0, 4}, .to = {127, 0, 4}};
    wisp_pick(library, &scene.view, &short_of_it, scene.entities.items, 2, &hit);
    assert_true(!hit.is_hit && hit.fraction == 1 && hit.point[0] == 127);
    const wisp_ray from_behind = {.from = {96, 0, -4}, .to = {32, 0, -4}};
    wisp_pick(library, &scene.view, &from_behind, scene.entities.items, 2, &hit);
    assert_true(hit.is_hit && hit.entity == 1);
    assert_near(hit.fraction, 0.5, 1e-6);
}

// The two may round differently for a pixel whose centre is on an edge.
static void assert_picks_what_is_drawn(double time) {
    render_at(time);
    size_t drawn = 0, wrong = 0;
    for (int32_t y = 0; y < SIDE; y++) {
        for (int32_t x = 0; x < SIDE; x++) {
            const bool is_drawn = color_difference(pixel_at(x, y), scene.background) > 64;
            drawn += is_drawn;
            wrong += is_drawn != pick_at((float)x + 0.5F, (float)y + 0.5F).is_hit;
        }
    }
    require(drawn > 100 && wrong <= drawn / 100, "%zu of %zu pixels differ", wrong, drawn);
}

TEST(so_it_does_in_every_orientation_rotation_and_step) {
    TestImage picture = test_image_blank(24, 32, 8);
    for (int32_t i = 0; i < 8; i++) {
        test_image_fill(&picture, (uint32_t)i, RECT(i, 2, 14, 28), RED);
        test_image_fill(&picture, (uint32_t)i, RECT(i + 4, 4 + 2 * i, 10, 8), CLEAR);
    }
    const wisp_sprite sprite = load_test_image(
        picture, "{'filter': 'nearest', 'origin': [5, 20], 'aspect': 1.2, 'fps': 10,"
                 "'sequences': [{'from': 0, 'to': 7, 'rotations': 4}]}");
    wisp_entity *entity = place(sprite, 60, 7, -3);
    entity->scale = 1.3F;
    set_camera(0, 1, 9, 11, 6, 4);
    for (int i = 0; i <= WISP_ORIENT_PARALLEL_ORIENTED; i++) {
        char *name = text_format("\"%s\"", wisp_orientation_name((wisp_orientation)i));
        assert_int_equal(wisp_set_setting(library, sprite, "orientation", name), WISP_OK);
        free(name);
        memcpy(entity->angles, (float[]){15, 25 + 60.0F * (float)i, 20}, sizeof entity->angles);
        entity->flags = i % 2 ? WISP_ENTITY_MIRRORED : 0;
        assert_picks_what_is_drawn(0.05 + 0.1 * i);

        wisp_pose pose;
        wisp_quad quad;
        assert_int_equal(wisp_get_pose(library, &scene.view, entity, &pose), WISP_OK);
        assert_int_equal(wisp_get_entity_quad(scene.renderer, entity, &quad), WISP_OK);
        assert_int_equal(pose.step, i % 2);
        assert_int_equal(wisp_get_sequence_image(library, sprite, 0, pose.view, pose.step),
                         quad.image);
        for (int k = 0; k < 12; k++)
            assert_near(pose.quad.visible[k / 3][k % 3], quad.visible[k / 3][k % 3], 1e-3);
    }
}

TEST(and_in_a_view_that_is_orthographic_or_off_centre) {
    place(load_test_image(holed_square(), "{'filter': 'nearest'}"), 64, 5, 3);
    scene.view.projection[8] = 0.25F;
    scene.view.projection[9] = -0.125F;
    assert_picks_what_is_drawn(0);
    const float orthographic[16] = {
        1 / 32.0F, [5] = 1 / 64.0F, [10] = -1 / 512.0F, [12] = 0.25F, [13] = 0.5F, [15] = 1};
    memcpy(scene.view.projection, orthographic, sizeof orthographic);
    assert_picks_what_is_drawn(0);
}

TEST(what_is_visible_follows_the_blend_and_the_settings) {
    TestImage picture = test_image_solid(32, 32, BLACK);
    test_image_fill(&picture, 0, RECT(0, 0, 16, 32), RGBA(255, 0, 0, 40));
    const wisp_sprite sprite = load_test_image(picture, "{'blend': 'alpha'}");
    wisp_entity *entity = place(sprite, 64, 0, 0);
    assert_true(pick_at(56, 64).is_hit && pick_at(72, 64).is_hit);
    entity->flags = WISP_ENTITY_ADDITIVE;
    assert_true(pick_at(56, 64).is_hit && !pick_at(72, 64).is_hit);
    entity->flags = 0;
    wisp_set_setting(library, sprite, "colorKey", "[0, 0, 0]");
    assert_true(pick_at(56, 64).is_hit && !pick_at(72, 64).is_hit);
    wisp_set_setting(library, sprite, "colorKey", NULL);
    wisp_set_setting(library, sprite, "blend", "\"alphaTest\"");
    assert_true(!pick_at(56, 64).is_hit && pick_at(72, 64).is_hit);
    entity->alpha = 0;
    assert_false(pick_at(72, 64).is_hit);
}

TEST(a_placeholder_can_be_picked_and_a_stale_handle_cannot) {
    wisp_sprite missing;
    wisp_load_sprite(library, "missing.gif", 0, &missing);
    take_log();
    place(missing, 64, 0, 0);
    assert_true(pick_at(64, 64).is_hit);
    wisp_unload_sprite(library, missing);
    assert_false(pick_at(64, 64).is_hit);
}

// Twelve images of a million pixels are more than one decoding masks. Image i has a hole in row i.
TEST(every_image_of_a_large_sprite_has_its_own_mask) {
    enum { COUNT = 12, LARGE = 1024 };
    TestImage picture = test_image_blank(LARGE, LARGE, COUNT);
    for (int32_t i = 0; i < COUNT; i++) {
        test_image_fill(&picture, (uint32_t)i, RECT(0, 0, LARGE, LARGE), RED);
        test_image_fill(&picture, (uint32_t)i, RECT(500, 512 + i, 24, 1), CLEAR);
    }
    place(load_test_image(picture, "{'fps': 1}"), 64, 0, 0);
    for (int32_t i = 0; i < COUNT; i++) {
        const int32_t image = i * 5 % COUNT;
        scene.view.time = image + 0.5;
        assert_false(pick_at(64, 64.5F + (float)image).is_hit);
        assert_true(pick_at(64, 65.5F + (float)image).is_hit);
    }
}

TEST(an_image_is_read_back_whole) {
    TestImage picture = test_image_blank(4, 3, 2);
    test_image_fill(&picture, 1, RECT(1, 1, 2, 1), RGBA(10, 20, 30, 40));
    const wisp_sprite sprite = load_test_image(picture, NULL);
    Rgba pixels[12], expected[12] = {[5] = {10, 20, 30, 40}, [6] = {10, 20, 30, 40}};
    memset(pixels, 1, sizeof pixels);
    assert_int_equal(wisp_read_image(library, sprite, 1, (uint8_t *)pixels), WISP_OK);
    assert_memory_equal(pixels, expected, sizeof pixels);
    assert_int_equal(wisp_read_image(library, sprite, 0, (uint8_t *)pixels), WISP_OK);
    assert_memory_equal(pixels, (Rgba[12]){0}, sizeof pixels);
    assert_int_equal(wisp_read_image(library, sprite, 2, (uint8_t *)pixels), WISP_ERROR_ARGUMENT);
    assert_logged_once("index is out of range");
    assert_int_equal(wisp_pick(library, &scene.view, NULL, NULL, 0, &(wisp_hit){0}),
                     WISP_ERROR_ARGUMENT);
    assert_logged_once("ray is null");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_ray_passes_through_a_hole_to_the_sprite_behind_and_stops_at_its_end),
        SCENE_TEST(so_it_does_in_every_orientation_rotation_and_step),
        SCENE_TEST(and_in_a_view_that_is_orthographic_or_off_centre),
        SCENE_TEST(what_is_visible_follows_the_blend_and_the_settings),
        SCENE_TEST(a_placeholder_can_be_picked_and_a_stale_handle_cannot),
        SCENE_TEST(every_image_of_a_large_sprite_has_its_own_mask),
        SCENE_TEST(an_image_is_read_back_whole),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
