// The sharp filter and smooth cut-outs.
#include "tests/picture/scene.h"

// The left half has the colour, and the right half is white.
static wisp_sprite load_halves(Rgba left, const char *settings) {
    TestImage image = test_image_solid(8, 8, left);
    test_image_fill(&image, 0, RECT(4, 0, 4, 8), WHITE);
    return load_test_image(image, settings);
}

static void assert_edge(int32_t y, double share) {
    assert_near(pixel_at(MIDDLE - 1, y).r, 0, 2);
    assert_near(pixel_at(MIDDLE, y).r, 255 * share, 4);
    assert_near(pixel_at(MIDDLE + 1, y).r, 255, 2);
}

TEST(a_sharp_edge_takes_one_pixel_and_moves_by_fractions_of_it) {
    wisp_entity *entity = place(load_halves(BLACK, "{'filter': 'sharp', 'scale': 5}"), 64, 0, 0);
    for (int eighths = 0; eighths <= 8; eighths++) {
        entity->origin[1] = (float)-eighths / 8;
        render();
        assert_edge(MIDDLE, 1 - eighths / 8.0);
    }
}

TEST(sharp_sprites_share_a_draw_with_the_other_filters) {
    place(load_halves(BLACK, "{'filter': 'sharp', 'scale': 4, 'blend': 'alpha'}"), 64, -0.25F, 40);
    place(load_halves(BLACK, "{'filter': 'nearest', 'scale': 4, 'blend': 'alpha'}"), 64, -0.25F, 0);
    place(load_halves(BLACK, "{'filter': 'linear', 'scale': 4, 'blend': 'alpha'}"), 64, -0.25F,
          -40);
    render();
    assert_int_equal(stats()->sprite_draws, 1);
    assert_edge(MIDDLE - 40, 0.75);
    assert_edge(MIDDLE, 1);
    assert_near(pixel_at(MIDDLE - 1, MIDDLE + 40).r, 255 * (0.5 - 0.75 / 4), 3);
}

TEST(a_minified_sharp_sprite_is_filtered_as_a_linear_one) {
    const wisp_sprite sprite =
        load_test_image(test_image_noise(64, 64, 1, 1), "{'filter': 'linear'}");
    place(sprite, 170, 0, 0);
    render();
    TestImage linear = copy_picture();
    wisp_set_setting(library, sprite, "filter", "\"sharp\"");
    assert_in_range(test_image_difference(render(), &linear), 0, 2);
    test_image_free(&linear);
}

TEST(a_picture_on_the_screen_is_sharp_too) {
    const wisp_picture picture = {load_halves(BLACK, "{'filter': 'sharp'}"),
                                  .x = 44.25F,
                                  .y = 44,
                                  .width = 40,
                                  .height = 40,
                                  .color = {1, 1, 1, 1}};
    clear_picture();
    assert_int_equal(wisp_draw_2d(scene.renderer, scene.view.viewport, &picture, 1), WISP_OK);
    read_back();
    assert_edge(MIDDLE, 0.75);
}

// Four samples give quarters, which a driver may dither.
static double mean_of_column(int32_t x) {
    double sum = 0;
    for (int32_t y = MIDDLE - 4; y < MIDDLE + 4; y++)
        sum += pixel_at(x, y).r;
    return sum / 8;
}

TEST(a_smooth_outline_covers_its_share_of_a_pixel) {
    // A linear filter passes the test from a quarter of a texel outside the last opaque one.
    static const struct {
        const char *settings;
        float y;
    } CASES[] = {{"{'filter': 'sharp', 'scale': 4, 'blend': 'alphaTest'}", -0.45F},
                 {"{'filter': 'linear', 'scale': 4, 'blend': 'alphaTest'}", -1.45F}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        scene.entities.count = 0;
        place(load_halves(CLEAR, CASES[i].settings), 64, CASES[i].y, 0);
        scene.view.multisampled = true;
        scene.options.smooth_cutouts = false;
        render_multisampled();
        assert_edge(MIDDLE, 1);
        scene.options.smooth_cutouts = true;
        scene.view.multisampled = false;
        render();
        assert_edge(MIDDLE, 1);
        scene.view.multisampled = true;
        render_multisampled();
        assert_near(mean_of_column(MIDDLE - 1), 0, 2);
        assert_near(mean_of_column(MIDDLE), 255 * 0.55, 255 / 4.0);
        assert_near(mean_of_column(MIDDLE + 1), 255, 2);
    }
}

TEST(smoothing_leaves_no_fringe_and_keeps_what_passes_the_test_opaque) {
    scene.background = WHITE;
    scene.view.multisampled = true;
    scene.options.smooth_cutouts = true;
    place(load_halves(CLEAR, "{'filter': 'nearest', 'scale': 4, 'blend': 'alphaTest'}"), 64, -0.7F,
          20);
    place(load_halves(CLEAR, "{'filter': 'linear', 'scale': 4, 'blend': 'alphaTest'}"), 64, -0.7F,
          -20);
    assert_int_equal(test_image_count(render_multisampled(), WHITE), SIDE * SIDE);
    scene.entities.count = 0;
    place(load_halves(RGBA(255, 0, 0, 80), "{'scale': 4, 'blend': 'alphaTest'}"), 64, 0, 0);
    render_multisampled();
    assert_color(pixel_at(MIDDLE - 8, MIDDLE), RED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_sharp_edge_takes_one_pixel_and_moves_by_fractions_of_it),
        SCENE_TEST(sharp_sprites_share_a_draw_with_the_other_filters),
        SCENE_TEST(a_minified_sharp_sprite_is_filtered_as_a_linear_one),
        SCENE_TEST(a_picture_on_the_screen_is_sharp_too),
        SCENE_TEST(a_smooth_outline_covers_its_share_of_a_pixel),
        SCENE_TEST(smoothing_leaves_no_fringe_and_keeps_what_passes_the_test_opaque),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
