#include "tests/picture/scene.h"

static const TestImage *show(size_t count, const wisp_picture *pictures) {
    clear_picture();
    assert_int_equal(wisp_draw_2d(scene.renderer, scene.view.viewport, pictures, count), WISP_OK);
    return read_back();
}

static wisp_picture picture_of(wisp_sprite sprite, float x, float y, float width, float height) {
    return (wisp_picture){
        .sprite = sprite, .x = x, .y = y, .width = width, .height = height, .color = {1, 1, 1, 1}};
}

TEST(a_region_shows_no_neighbour_at_any_size_under_any_filter) {
    const wisp_rect regions[] = {{37, 21, 83, 101}, {150, 3, 5, 3}, {0, 130, 1, 70}};
    TestImage art = test_image_solid(200, 200, GREEN);
    for (size_t i = 0; i < COUNT_OF(regions); i++)
        test_image_fill(&art, 0, regions[i], RED);
    const wisp_sprite sprite = load_test_image(art, NULL);
    const float sides[] = {100, 47.3F, 20, 9.6F, 4, 2};
    for (size_t trial = 0; trial < 6 * COUNT_OF(sides) * 2 * COUNT_OF(regions); trial++) {
        const float side = sides[trial / 6 % COUNT_OF(sides)];
        wisp_picture picture = picture_of(sprite, 10.3F, 10.6F, side, side);
        picture.mirrored = trial / 36 % 2;
        picture.source = regions[trial / 72];
        scene.options.texture_mode = (wisp_texture_mode)(trial % 6);
        const size_t red = test_image_count(show(1, &picture), RED);
        assert_true((float)red >= floorf(side) * floorf(side));
        assert_int_equal(red + test_image_count(&scene.picture, BLACK), SIDE * SIDE);
    }
}

TEST(a_mirrored_picture_is_flipped_where_it_lies) {
    wisp_picture picture = picture_of(
        load_test_image(test_image_quarters(16), "{'origin': [3, 40], 'filter': 'nearest'}"), 10,
        20, 32, 32);
    picture.mirrored = true;
    assert_rect(test_image_find(show(1, &picture), RED), 26, 20, 16, 16);
    assert_rect(test_image_find(&scene.picture, YELLOW), 10, 36, 16, 16);
    picture.source = RECT(6, 0, 8, 8); // two columns of red and six of green
    assert_rect(test_image_find(show(1, &picture), RED), 34, 20, 8, 32);
    assert_rect(test_image_find(&scene.picture, GREEN), 10, 20, 24, 32);
}

TEST(a_picture_fades_from_one_corner_where_the_options_allow) {
    TestImage art = test_image_blank(16, 16, 2);
    test_image_fill(&art, 0, RECT(0, 0, 8, 16), RGB(200, 0, 0));
    test_image_fill(&art, 1, RECT(0, 0, 16, 4), RGB(0, 200, 0));
    wisp_picture picture = picture_of(
        load_test_image(art, "{'origins': [[0, 0], [9, 5]], 'filter': 'nearest'}"), 10, 20, 32, 32);
    picture.next_image = 1;
    picture.fade = 0.25F;
    assert_rect(test_image_find(show(1, &picture), RGB(200, 0, 0)), 10, 20, 16, 32);
    scene.options.interpolation = WISP_FADE_ALWAYS;
    assert_rect(test_image_find(show(1, &picture), RGB(150, 50, 0)), 10, 20, 16, 8);
    assert_rect(test_image_find(&scene.picture, RGB(0, 50, 0)), 26, 20, 16, 8);
    assert_rect(test_image_find(&scene.picture, RGB(150, 0, 0)), 10, 28, 16, 24);
    picture.source = RECT(8, 0, 8, 8); // where the first image is clear
    assert_rect(test_image_find_other(show(1, &picture), BLACK), 10, 20, 32, 16);
}

TEST(hundreds_of_pictures_from_many_files_keep_their_order_in_one_draw) {
    enum { FILES = 20, PICTURES = 500 };
    static wisp_picture pictures[PICTURES];
    const char *settings[] = {"{'filter': 'nearest'}",
                              "{'filter': 'linear', 'blend': 'alphaTest'}"};
    for (int i = 0; i < PICTURES; i++) {
        const wisp_sprite sprite =
            i < FILES ? load_test_image(test_image_solid(4, 4, RGB((uint8_t)(10 * i), 0, 0)),
                                        settings[i % 2])
                      : pictures[i % FILES].sprite;
        pictures[i] = picture_of(sprite, (float)(i % 100), floorf((float)i / 100) * 4, 4, 4);
    }
    pictures[PICTURES - 1].sprite =
        load_test_image(test_image_solid(4, 4, BLUE), "{'blend': 'additive'}");
    show(PICTURES, pictures);
    for (int i = 0; i < PICTURES - 1; i++)
        assert_color(pixel_at(i % 100, i / 100 * 4), RGB((uint8_t)(i % FILES * 10), 0, 0));
    assert_color(pixel_at(99, 16), RGB(180, 0, 255));
    assert_int_equal(stats()->hud_draws, 1);
}

TEST(pictures_with_extreme_rectangles_leave_the_others_alone) {
    const wisp_sprite card = load_test_image(test_image_quarters(16), NULL);
    const float floats[] = {NAN, INFINITY, -INFINITY, 3e38F, -3e38F, 0, 1e-40F};
    const int32_t integers[] = {INT32_MIN, -1, 1, INT32_MAX};
    wisp_picture pictures[] = {
        {0}, picture_of(load_test_image(test_image_solid(4, 4, BLUE), NULL), 8, 8, 4, 4)};
    for (size_t i = 0; i < 256; i++) {
        pictures[0] =
            picture_of(card, i & 1 ? floats[i % 7] : 0, 0, i & 2 ? floats[i / 7 % 7] : 32, 32);
        pictures[0].source =
            RECT(integers[i % 4], integers[i / 4 % 4], integers[i / 16 % 4], integers[i / 64]);
        pictures[0].mirrored = i % 3 == 0;
        assert_color(test_image_pixel(show(2, pictures), 9, 9), BLUE);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_region_shows_no_neighbour_at_any_size_under_any_filter),
        SCENE_TEST(a_mirrored_picture_is_flipped_where_it_lies),
        SCENE_TEST(a_picture_fades_from_one_corner_where_the_options_allow),
        SCENE_TEST(hundreds_of_pictures_from_many_files_keep_their_order_in_one_draw),
        SCENE_TEST(pictures_with_extreme_rectangles_leave_the_others_alone),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
