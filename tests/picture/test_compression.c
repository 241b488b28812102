// Sprites in BC3: when they are chosen, and what they must keep.
#include "tests/picture/limited_driver.h"
#include "tests/support/memory_cache.h"

// An image of the picture's size takes about 105,000 bytes, and a third of that either way.
enum { TIGHT_BUDGET = 50000 };

// BC3 keeps two colours in a block exactly, and halving mixes them.
static TestImage paint_stripes(void) {
    TestImage art = test_image_solid(SIDE, SIDE, RED);
    for (int32_t x = 1; x < SIDE; x += 2)
        test_image_fill(&art, 0, RECT(x, 0, 1, SIDE), WHITE);
    return art;
}

// A linear filter restores a ramp from half of its texels, and BC3 has only 32 levels of red.
static TestImage paint_ramp(void) {
    TestImage art = test_image_blank(SIDE, SIDE, 1);
    for (int32_t i = 0; i < SIDE * SIDE; i++)
        test_image_fill(&art, 0, RECT(i % SIDE, i / SIDE, 1, 1),
                        RGB((uint8_t)(i % SIDE * 2), 100, (uint8_t)(i / SIDE * 2)));
    return art;
}

// A ragged patch of one hue on a clear background of another, with every level of alpha.
static TestImage paint_ragged_patch(Rgba color) {
    TestImage art = test_image_solid(60, 60, RGBA(0, 255, 0, 0));
    uint64_t seed = 1;
    for (int i = 0; i < 900; i++) {
        color.a = (uint8_t)next_random(&seed, 256);
        test_image_fill(
            &art, 0,
            RECT(5 + (int32_t)next_random(&seed, 49), 5 + (int32_t)next_random(&seed, 49), 2, 1),
            color);
    }
    return art;
}

static void assert_quality(wisp_sprite sprite, uint32_t halvings, bool compressed) {
    assert_int_equal(memory_of(sprite).halvings, halvings);
    assert_int_equal(memory_of(sprite).compressed, compressed);
}

static void fit_tightly(void) {
    scene.options.sprite_compression = WISP_COMPRESS_TO_FIT;
    scene.options.sprite_memory = TIGHT_BUDGET;
    render();
}

TEST(over_its_budget_detail_is_compressed_and_smooth_art_is_halved) {
    const wisp_sprite stripes = load_test_image(paint_stripes(), NULL);
    const wisp_sprite ramp = load_test_image(paint_ramp(), NULL);
    place(stripes, 64, 0, 0);
    scene.options.sprite_compression = WISP_COMPRESS_TO_FIT;
    render();
    TestImage original = copy_picture();
    assert_quality(stripes, 0, false);
    assert_int_equal(stats()->compressed_pages, 0);

    fit_tightly();
    assert_quality(stripes, 0, true);
    assert_quality(ramp, 1, false);
    assert_in_range(test_image_difference(&scene.picture, &original), 0, 1);
    assert_in_range(memory_of(stripes).bytes, SIDE * SIDE, TIGHT_BUDGET);
    const char *log = take_log();
    assert_contains(log, "art1: reduced to fit memory from 128x128 to 128x128 compressed (");
    assert_contains(log, "art2: reduced to fit memory from 128x128 to 64x64 (");

    scene.options.sprite_memory = UINT64_MAX;
    render();
    assert_quality(stripes, 0, false);
    assert_int_equal(stats()->compressed_pages, 0);
    test_image_free(&original);
}

TEST(always_spares_only_the_sprites_that_opt_out) {
    const wisp_sprite plain = load_test_image(paint_ramp(), NULL);
    const wisp_sprite opted_out = load_test_image(paint_stripes(), "{'compress': false}");
    scene.options.sprite_compression = WISP_COMPRESS_ALWAYS;
    render();
    assert_quality(plain, 0, true);
    assert_quality(opted_out, 0, false);
    fit_tightly();
    assert_quality(opted_out, 1, false);
    assert_int_equal(wisp_set_setting(library, opted_out, "compress", "true"), WISP_OK);
    render();
    assert_quality(opted_out, 0, true);
}

TEST(without_s3tc_a_sprite_is_halved) {
    replace_renderer_without("GL_EXT_texture_compression_s3tc", 0);
    const wisp_sprite sprite = load_test_image(paint_stripes(), NULL);
    place(sprite, 64, 0, 0);
    fit_tightly();
    assert_quality(sprite, 1, false);
    assert_color(middle_pixel(), RGB(255, 128, 128));
}

TEST(a_cut_out_keeps_its_outline_exactly) {
    place(load_test_image(paint_ragged_patch(RED), "{'blend': 'alphaTest', 'filter': 'nearest'}"),
          64, 0, 0);
    render();
    TestImage original = copy_picture();
    assert_true(test_image_count(&original, RED) > 500);
    scene.options.sprite_compression = WISP_COMPRESS_ALWAYS;
    assert_in_range(test_image_difference(render(), &original), 0, 2);
    assert_int_equal(stats()->compressed_pages, 1);
    test_image_free(&original);
}

// On a background of the sprite's own colour, a dark, bright or green rim would be all that shows.
TEST(there_is_no_fringe_and_no_neighbour_bleeds_in_at_any_distance) {
    const Rgba purple = RGB(173, 0, 82); // exact in 16 bits
    scene.options.sprite_compression = WISP_COMPRESS_ALWAYS;
    scene.background = purple;
    wisp_sprite sprites[3] = {0};
    for (uint32_t i = 0; i < 60; i++) {
        load_test_image(test_image_solid(56, 55, RGB(0, 255, (uint8_t)i)), NULL);
        if (i == 20)
            sprites[0] = load_test_image(test_image_solid(56, 55, purple), NULL);
        if (i == 22 || i == 24)
            sprites[i / 2 - 10] = load_test_image(paint_ragged_patch(purple),
                                                  i == 22 ? NULL : "{'blend': 'alphaTest'}");
    }
    uint64_t seed = 1;
    for (int i = 0; i < 300; i++) {
        const float depth = 30 + (float)next_random(&seed, 2000);
        place(sprites[i % 3], depth, depth * ((float)next_random(&seed, 1800) / 1000 - 0.9F),
              depth * ((float)next_random(&seed, 1800) / 1000 - 0.9F));
    }
    render();
    assert_int_equal(stats()->sprites, 300);
    for (int32_t i = 0; i < SIDE * SIDE; i++)
        assert_in_range(color_difference(scene.picture.pixels[i], purple), 0, 8);
}

TEST(blended_sprites_of_both_kinds_take_one_draw_in_their_order) {
    scene.options.sprite_compression = WISP_COMPRESS_ALWAYS;
    const Rgba colors[] = {RGBA(255, 0, 0, 128), RGBA(0, 255, 0, 128), RGBA(0, 0, 255, 128)};
    for (int i = 0; i < 3; i++)
        place(load_test_image(test_image_solid(32, 32, colors[i]),
                              i == 1 ? "{'compress': false}" : NULL),
              64 + (float)i, 0, 0);
    render();
    assert_color(middle_pixel(), RGB(128, 64, 32));
    assert_int_equal(stats()->sprite_draws, 1);
}

TEST(the_choice_and_the_blocks_are_cached_and_a_damaged_entry_is_made_again) {
    put_file("art", test_image_encode(paint_stripes(), encode_png));
    const size_t expected_writes[] = {3, 0, 3}; // the pixels, the choice and the blocks
    for (size_t run = 0; run < COUNT_OF(expected_writes); run++) {
        for (size_t i = 0; run == 2 && i < entry_count; i++)
            entries[i].data.data[entries[i].data.size / 2] ^= 1;
        use_host(memory_cache_host());
        wisp_sprite sprite;
        assert_int_equal(wisp_load_sprite(library, "art", 0, &sprite), WISP_OK);
        scene.entities.count = 0;
        place(sprite, 64, 0, 0);
        fit_tightly();
        assert_quality(sprite, 0, true);
        assert_int_equal(test_image_count(&scene.picture, RED), SIDE * SIDE / 2);
        assert_int_equal(cache_writes, expected_writes[run]);
    }
    memory_cache_clear();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(over_its_budget_detail_is_compressed_and_smooth_art_is_halved),
        SCENE_TEST(always_spares_only_the_sprites_that_opt_out),
        SCENE_TEST(without_s3tc_a_sprite_is_halved),
        SCENE_TEST(a_cut_out_keeps_its_outline_exactly),
        SCENE_TEST(there_is_no_fringe_and_no_neighbour_bleeds_in_at_any_distance),
        SCENE_TEST(blended_sprites_of_both_kinds_take_one_draw_in_their_order),
        SCENE_TEST(the_choice_and_the_blocks_are_cached_and_a_damaged_entry_is_made_again),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
