// Uploads that are spread over frames.
#include "tests/picture/scene.h"
#include "tests/support/ase_builder.h"

enum { UPLOAD_BYTES = 16 << 10, MAX_FRAMES = 1000 };

// Renders until the uploads end, and returns the number of frames. Every frame but the last must
// equal `meanwhile`.
static int frames_until_uploaded(const TestImage *meanwhile) {
    scene.options.upload_bytes = UPLOAD_BYTES;
    for (int frames = 1; frames < MAX_FRAMES; frames++) {
        render();
        if (stats()->uploading == 0)
            return frames;
        assert_int_equal(test_image_difference(&scene.picture, meanwhile), 0);
    }
    return MAX_FRAMES;
}

// The thin lines make each mip level of each LOD go through the step that preserves coverage.
static void place_thin_lines(void) {
    TestImage lines = test_image_noise(200, 180, 2, 1);
    for (int32_t y = 0; y < 180; y += 9)
        test_image_fill(&lines, 0, RECT(0, y, 200, 8), CLEAR);
    const wisp_sprite sprite = load_test_image(lines, "{'blend': 'alphaTest'}");
    for (int i = 0; i < 5; i++)
        place(sprite, 64, i ? 75 - 30 * (float)i : 0, i ? -40 : 60)->scale = 0.7F / (float)(1 << i);
}

TEST(a_sprite_draws_nothing_until_it_is_whole_while_the_pages_grow) {
    replace_renderer(128);
    place(load_test_image(test_image_noise(40, 40, 1, 2), NULL), 50, 0, -10);
    render();
    TestImage before = copy_picture();
    const uint32_t pages = stats()->pages;
    place_thin_lines();
    // Two images of 144,000 bytes are uploaded, and read again for their mips.
    assert_in_range(frames_until_uploaded(&before), 4 * 144000 / UPLOAD_BYTES, 100);
    assert_true(stats()->pages > pages);
    TestImage spread = copy_picture();
    assert_true(test_image_difference(&spread, &before) > 100);
    scene.options.upload_bytes = 0;
    replace_renderer(128);
    assert_int_equal(test_image_difference(render(), &spread), 0);
    test_image_free(&before);
    test_image_free(&spread);
}

static void save_and_reload(wisp_sprite sprite, TestImage picture) {
    put_file("art1", test_image_encode(picture, encode_png));
    assert_int_equal(wisp_reload_sprite(library, sprite), WISP_OK);
}

TEST(a_reloading_sprite_keeps_its_old_version_even_if_saved_again) {
    const wisp_sprite sprite =
        load_test_image(test_image_colors(20, 3, (Rgba[]){BLUE, BLUE, RED}), NULL);
    place(sprite, 64, 0, 0);
    render_at(0.2);
    TestImage before = copy_picture();
    scene.options.upload_bytes = UPLOAD_BYTES;
    save_and_reload(sprite, test_image_solid(120, 120, YELLOW));
    assert_int_equal(test_image_difference(render(), &before), 0);
    save_and_reload(sprite, test_image_solid(100, 100, GREEN));
    assert_in_range(frames_until_uploaded(&before), 3, 20);
    assert_int_equal(test_image_count(&scene.picture, GREEN), 100 * 100);
    test_image_free(&before);
}

static void save_skins(wisp_sprite sprite, const char *skins) {
    put_text("art1.json", as_json(skins));
    assert_int_equal(wisp_refresh_sprite(library, sprite), WISP_OK);
    wisp_finish_loads(library);
}

TEST(a_skin_in_use_is_refreshed_with_its_sprite_and_never_shows_another_meanwhile) {
    const wisp_sprite sprite =
        load_file(ase_figure(), "{'skins': {'bare': ['body'], 'dressed': ['hat']}}");
    place(sprite, 64, 0, 0)->skin = 1;
    render();
    TestImage before = copy_picture();
    assert_int_equal(test_image_count(&before, GREEN), 16 * 8);
    save_skins(sprite, "{'skins': {'bare': ['body'], 'dressed': ['gear']}}");
    scene.options.upload_bytes = 1;
    assert_int_equal(test_image_difference(render(), &before), 0);
    frames_until_uploaded(&before);
    assert_int_equal(test_image_count(&scene.picture, BLUE), 16);

    save_skins(sprite, "{'skins': {'bare': ['body'], 'renamed': ['hat']}}");
    assert_int_equal(test_image_difference(render(), &before), 0);
    save_skins(sprite, "{'skins': {'bare': ['body']}}");
    assert_int_equal(test_image_count(render(), RED), 16 * 16);
    test_image_free(&before);
}

TEST(syncing_finishes_at_once_and_unloading_cancels_an_upload) {
    const wisp_sprite dropped = load_test_image(test_image_noise(100, 100, 4, 1), NULL);
    scene.options.upload_bytes = 4 * (uint64_t)UPLOAD_BYTES;
    render();
    wisp_unload_sprite(library, dropped);
    place(load_test_image(test_image_solid(300, 300, GREEN), NULL), 64, 0, 0);
    assert_color(test_image_pixel(render(), MIDDLE, MIDDLE), BLACK);
    assert_int_equal(wisp_sync_sprites(scene.renderer), WISP_OK);
    assert_int_equal(stats()->uploading, 0);
    assert_in_range(stats()->texture_bytes, 300 * 300 * 4, 300 * 300 * 6);
    assert_color(test_image_pixel(render(), MIDDLE, MIDDLE), GREEN);
}

TEST(a_host_that_draws_only_in_2d_gets_its_sprites_too) {
    const wisp_picture picture = {.sprite =
                                      load_test_image(test_image_solid(100, 100, GREEN), NULL),
                                  .width = 10,
                                  .height = 10,
                                  .color = {1, 1, 1, 1}};
    scene.options.upload_bytes = UPLOAD_BYTES;
    int frames = 0;
    do {
        clear_picture();
        wisp_draw_2d(scene.renderer, scene.view.viewport, &picture, 1);
    } while (++frames < MAX_FRAMES && test_image_count(read_back(), GREEN) == 0);
    assert_in_range(frames, 3, 20);
}

TEST(spare_room_takes_a_sprite_without_growth) {
    replace_renderer(128);
    scene.options.spare_bytes = 1 << 20;
    render();
    const uint64_t allocated = stats()->allocated_bytes;
    assert_in_range(allocated, 1 << 20, 5 << 18);
    TestImage before = copy_picture();
    load_test_image(test_image_noise(100, 100, 8, 1), NULL);
    assert_in_range(frames_until_uploaded(&before), 20, 100);
    assert_int_equal(stats()->allocated_bytes, allocated);
    test_image_free(&before);
}

TEST(a_thousand_reloads_take_the_memory_of_ten) {
    replace_renderer(128);
    const wisp_sprite sprite = load_test_image(test_image_noise(9, 9, 1, 1), NULL);
    scene.options.upload_bytes = UPLOAD_BYTES;
    clear_picture();
    wisp_stats after_ten = {0};
    for (int32_t i = 1; i <= 1000; i++) {
        save_and_reload(sprite,
                        test_image_colors(12 + i % 10 * 4, 2,
                                          (Rgba[]){RGB((uint8_t)i, 0, 0), RGB(0, (uint8_t)i, 1)}));
        do
            assert_int_equal(wisp_prepare_frame(scene.renderer, &scene.view, NULL, 0), WISP_OK);
        while (stats()->uploading > 0 && i % 7 != 0); // every seventh upload is left unfinished
        after_ten = i == 10 ? *stats() : after_ten;
    }
    assert_int_equal(stats()->texture_bytes, after_ten.texture_bytes);
    assert_int_equal(stats()->allocated_bytes, after_ten.allocated_bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_sprite_draws_nothing_until_it_is_whole_while_the_pages_grow),
        SCENE_TEST(a_reloading_sprite_keeps_its_old_version_even_if_saved_again),
        SCENE_TEST(a_skin_in_use_is_refreshed_with_its_sprite_and_never_shows_another_meanwhile),
        SCENE_TEST(syncing_finishes_at_once_and_unloading_cancels_an_upload),
        SCENE_TEST(a_host_that_draws_only_in_2d_gets_its_sprites_too),
        SCENE_TEST(spare_room_takes_a_sprite_without_growth),
        SCENE_TEST(a_thousand_reloads_take_the_memory_of_ten),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
