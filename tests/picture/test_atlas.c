// Trimming, sharing, tiling and growing the atlas must not change the picture. The memory budget
// may only blur it.
#include "tests/picture/scene.h"

#include <glad/gl.h>

enum { MIB = 1 << 20 };

TEST(a_trimmed_image_keeps_its_place_about_the_origin) {
    TestImage picture = test_image_blank(101, 90, 2);
    test_image_fill(&picture, 0, RECT(71, 13, 5, 3), RED);
    test_image_fill(&picture, 1, RECT(2, 77, 9, 13), GREEN);
    place(load_test_image(picture, "{'origin': [40, 50]}"), 64, 0, 0);
    assert_rect(test_image_find_other(render_at(0), BLACK), 95, 27, 5, 3);
    assert_int_equal(test_image_count(&scene.picture, RED), 15);
    assert_rect(test_image_find_other(render_at(0.1), BLACK), 26, 91, 9, 13);
    assert_true(stats()->texture_bytes < 101 * 90 * 4 / 4);
}

// The second sprite has two pixels that are too faint to see, which keep it from being trimmed.
TEST(trimming_changes_no_pixel_at_any_distance_or_filter) {
    wisp_sprite twins[2];
    for (int i = 0; i < 2; i++) {
        TestImage picture = test_image_blank(61, 59, 1);
        test_image_fill(&picture, 0, RECT(21, 14, 19, 23), YELLOW);
        test_image_fill(&picture, 0, RECT(0, 0, 1, 1), RGBA(0, 0, 0, (uint8_t)i));
        test_image_fill(&picture, 0, RECT(60, 58, 1, 1), RGBA(0, 0, 0, (uint8_t)i));
        twins[i] = load_test_image(picture, NULL);
    }
    const float scales[] = {4.3F, 1.07F, 0.61F, 0.29F, 0.13F};
    for (size_t trial = 0; trial < 2 * COUNT_OF(scales); trial++) {
        scene.options.texture_mode =
            trial % 2 ? WISP_TEXTURE_LINEAR : WISP_TEXTURE_LINEAR_MIPMAP_LINEAR;
        scene.entities.count = 0;
        wisp_entity *entity = place(twins[0], 64, 0.37F, 0.21F);
        entity->scale = scales[trial / 2];
        render();
        TestImage trimmed = copy_picture();
        entity->animation.sprite = twins[1];
        assert_in_range(test_image_difference(render(), &trimmed), 0, 3);
        assert_true(test_image_count(&trimmed, YELLOW) > 0);
        test_image_free(&trimmed);
    }
}

static void assert_only_reds(const TestImage *picture) {
    assert_true(test_image_count(picture, BLACK) < (size_t)SIDE * SIDE);
    for (int32_t i = 0; i < SIDE * SIDE; i++)
        assert_color(picture->pixels[i], RGB(picture->pixels[i].r, 0, 0));
}

static void place_reds_from_among_greens(void) {
    replace_renderer(128);
    wisp_sprite red = {0};
    for (int i = 0; i < 25; i++) {
        const wisp_sprite sprite = load_test_image(
            test_image_solid(13, 15, i == 12 ? RED : RGB(0, 255, (uint8_t)i)), NULL);
        red = i == 12 ? sprite : red;
    }
    uint64_t seed = 1;
    for (int i = 0; i < 400; i++) {
        const float depth = 100 + (float)next_random(&seed, 3000);
        place(red, depth, depth * ((float)next_random(&seed, 1800) / 1000 - 0.9F),
              depth * ((float)next_random(&seed, 1800) / 1000 - 0.9F));
    }
}

TEST(no_neighbour_bleeds_in_at_any_distance) {
    place_reds_from_among_greens();
    assert_only_reds(render());
}

TEST(no_neighbour_bleeds_in_under_multisampling) {
    place_reds_from_among_greens();
    scene.view.multisampled = true;
    assert_only_reds(render_multisampled());
}

TEST(identical_images_are_stored_once_within_and_between_files) {
    const wisp_sprite once = load_test_image(test_image_colors(40, 1, &RED), NULL);
    render();
    const uint64_t bytes = stats()->texture_bytes;
    assert_in_range(bytes, 40 * 40 * 4, 2 * 40 * 40 * 4);
    const wisp_sprite often =
        load_test_image(test_image_colors(40, 4, (Rgba[]){RED, GREEN, RED, GREEN}), NULL);
    render();
    assert_int_equal(stats()->texture_bytes, 2 * bytes);
    wisp_unload_sprite(library, once);
    place(often, 64, 0, 0);
    assert_color(test_image_pixel(render_at(0.2), MIDDLE, MIDDLE), RED);
    wisp_unload_sprite(library, often);
    render();
    assert_int_equal(stats()->texture_bytes, 0);
}

static Rgba numbered(uint32_t number) {
    return RGB((uint8_t)(number % 32 * 8), (uint8_t)(number / 32 % 32 * 8),
               (uint8_t)(number / 1024 * 8));
}

TEST(none_of_thousands_of_images_is_dropped) {
    enum { IMAGES = 4096 };
    static Rgba colors[IMAGES];
    for (uint32_t i = 0; i < IMAGES; i++)
        colors[i] = numbered(i);
    replace_renderer(256);
    const wisp_sprite sprite = load_test_image(test_image_colors(2, IMAGES, colors), NULL);
    for (int32_t i = 0; i < IMAGES; i++) {
        const int32_t column = i % 64, row = i / 64;
        place(sprite, 64, (float)(63 - 2 * column), (float)(63 - 2 * row))->animation.start =
            -i / 10.0;
    }
    render();
    for (int32_t i = 0; i < IMAGES; i++)
        assert_color(pixel_at(i % 64 * 2, i / 64 * 2), colors[i]);
    assert_true(stats()->pages > 4);
    assert_int_equal(stats()->sprite_draws, 1);
}

TEST(sprites_in_use_are_untouched_as_the_array_grows_and_shrinks) {
    replace_renderer(128);
    const wisp_sprite first = load_test_image(test_image_noise(48, 48, 1, 1), NULL);
    for (int i = 0; i < 3; i++) // one for each mip level
        place(first, 64, 32 - 36 * (float)i, 0)->scale = 1 / (float)(1 << i);
    render();
    TestImage before = copy_picture();
    const uint64_t allocated = stats()->allocated_bytes;
    wisp_sprite later[12];
    for (uint32_t i = 0; i < COUNT_OF(later); i++) {
        later[i] = load_test_image(test_image_noise(90, 90, 2, 2 + i), NULL);
        assert_int_equal(test_image_difference(render(), &before), 0);
    }
    assert_true(stats()->pages >= 24);
    for (uint32_t i = 0; i < COUNT_OF(later); i++)
        wisp_unload_sprite(library, later[i]);
    assert_int_equal(test_image_difference(render(), &before), 0);
    assert_int_equal(stats()->allocated_bytes, allocated);
    test_image_free(&before);
}

TEST(an_image_larger_than_a_page_is_drawn_whole_from_tiles) {
    TestImage noise = test_image_noise(SIDE, SIDE, 1, 1);
    replace_renderer(64);
    place(load_test_image(test_image_noise(SIDE, SIDE, 1, 1), "{'filter': 'nearest'}"), 64, 0, 0);
    assert_int_equal(test_image_difference(render(), &noise), 0);
    assert_true(stats()->pages >= 4);
    test_image_free(&noise);
}

TEST(tiles_leave_no_seam_when_turned_filtered_and_fading) {
    const wisp_sprite sprite =
        load_test_image(test_image_noise(150, 130, 2, 1),
                        "{'interpolate': true, 'orientation': 'parallelOriented', "
                        "'origins': [[70, 60], [81.5, 67]]}");
    wisp_entity *entity = place(sprite, 64, 0, 0);
    entity->angles[2] = 20;
    entity->scale = 1.7F;
    render_at(0.04);
    TestImage whole = copy_picture();
    replace_renderer(64);
    assert_in_range(test_image_difference(render(), &whole), 0, 4);
    test_image_free(&whole);
}

TEST(far_away_a_large_image_is_its_average) {
    TestImage stripes = test_image_solid(512, 512, BLACK);
    for (int32_t x = 0; x < 512; x += 16)
        test_image_fill(&stripes, 0, RECT(x, 0, 8, 512), WHITE);
    place(load_test_image(stripes, NULL), 64, 0, 0)->scale = 1 / 25.0F;
    render();
    for (int32_t x = 56; x < 72; x++)
        assert_color(pixel_at(x, MIDDLE), RGB(128, 128, 128));
}

TEST(over_its_cap_a_sprite_is_halved_and_keeps_its_size_and_origin) {
    TestImage picture = test_image_blank(101, 97, 1);
    for (int32_t x = 0; x < 101; x++)
        test_image_fill(&picture, 0, RECT(x, 0, 1, 97), x % 2 ? WHITE : RED);
    const wisp_sprite sprite =
        load_test_image(picture, "{'origin': [40, 50], 'filter': 'nearest'}");
    place(sprite, 64, 0, 0);
    assert_color(test_image_pixel(render(), 24, 20), RED);

    scene.options.sprite_memory = 20000; // the sprite takes about 60,000 bytes
    assert_rect(test_image_find_other(render(), BLACK), 24, 14, 101, 97);
    assert_color(pixel_at(24, 20), RGB(255, 128, 128));
    assert_int_equal(memory_of(sprite).halvings, 1);
    assert_true(stats()->texture_bytes <= 20000);
    assert_contains(take_log(), "info: art1: reduced to fit memory from 101x97 to 51x49");

    scene.options.sprite_memory = 1; // nothing fits, and nothing is dropped
    assert_rect(test_image_find_other(render(), BLACK), 24, 14, 101, 97);
    scene.options.sprite_memory = MIB;
    assert_color(test_image_pixel(render(), 24, 20), RED);
    assert_contains(take_log(), "restored");
}

TEST(over_the_total_the_largest_are_halved_first) {
    const wisp_sprite small = load_test_image(test_image_noise(64, 64, 4, 1), NULL);
    const wisp_sprite large[] = {load_test_image(test_image_noise(256, 256, 4, 2), NULL),
                                 load_test_image(test_image_noise(256, 256, 4, 3), NULL)};
    render();
    const uint64_t full = stats()->texture_bytes;
    scene.options.sprite_memory_total = full - 1;
    render();
    assert_int_equal(memory_of(large[0]).halvings + memory_of(large[1]).halvings, 1);
    scene.options.sprite_memory_total = full / 3;
    render();
    assert_true(memory_of(large[0]).halvings == 1 && memory_of(large[1]).halvings == 1);
    assert_int_equal(memory_of(small).halvings, 0);
    assert_true(stats()->texture_bytes <= full / 3);

    wisp_unload_sprite(library, large[0]);
    scene.options.sprite_memory_total = full - 1;
    render();
    assert_int_equal(memory_of(large[1]).halvings, 0);
}

TEST(what_the_driver_cannot_hold_is_halved) {
    GLint layers = 0;
    glGetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &layers);
    const uint32_t count = (uint32_t)MIN(layers, 4096) + 1; // one image fills a page
    TestImage picture = test_image_blank(32, 32, count);
    for (uint32_t i = 0; i < count; i++)
        test_image_fill(&picture, i, RECT(0, 0, 32, 32), numbered(i));
    replace_renderer(64);
    const wisp_sprite sprite = load_test_image(picture, NULL);
    place(sprite, 64, 0, 0);
    assert_rect(test_image_find(render_at((count - 1) / 10.0), numbered(count - 1)), 48, 48, 32,
                32);
    assert_int_equal(memory_of(sprite).halvings, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_trimmed_image_keeps_its_place_about_the_origin),
        SCENE_TEST(trimming_changes_no_pixel_at_any_distance_or_filter),
        SCENE_TEST(no_neighbour_bleeds_in_at_any_distance),
        SCENE_TEST(no_neighbour_bleeds_in_under_multisampling),
        SCENE_TEST(identical_images_are_stored_once_within_and_between_files),
        SCENE_TEST(none_of_thousands_of_images_is_dropped),
        SCENE_TEST(sprites_in_use_are_untouched_as_the_array_grows_and_shrinks),
        SCENE_TEST(an_image_larger_than_a_page_is_drawn_whole_from_tiles),
        SCENE_TEST(tiles_leave_no_seam_when_turned_filtered_and_fading),
        SCENE_TEST(far_away_a_large_image_is_its_average),
        SCENE_TEST(over_its_cap_a_sprite_is_halved_and_keeps_its_size_and_origin),
        SCENE_TEST(over_the_total_the_largest_are_halved_first),
        SCENE_TEST(what_the_driver_cannot_hold_is_halved),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
