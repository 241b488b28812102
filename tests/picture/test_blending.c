#include "tests/picture/scene.h"

static wisp_entity *place_square(Rgba color, const char *blend, float depth) {
    char *settings = text_format("{'blend': '%s'}", blend);
    const wisp_sprite sprite = load_test_image(test_image_solid(16, 16, color), settings);
    free(settings);
    return place(sprite, depth, 0, 0);
}

static Rgba render_middle(void) {
    return test_image_pixel(render(), MIDDLE, MIDDLE);
}

// Returns the colour of the sprite when it is drawn over a background of (40, 80, 120).
static Rgba blended(Rgba color, const char *blend, float entity_alpha) {
    scene.entities.count = 0;
    scene.background = RGB(40, 80, 120);
    place_square(color, blend, 64)->alpha = entity_alpha;
    return render_middle();
}

TEST(alpha_test_drops_under_a_quarter_and_draws_the_rest_at_full_colour) {
    assert_color(blended(RGBA(200, 100, 0, 63), "alphaTest", 1), RGB(40, 80, 120));
    assert_color(blended(RGBA(200, 100, 0, 64), "alphaTest", 1), RGB(200, 100, 0));
}

TEST(alpha_test_with_entity_alpha_cuts_and_then_blends) {
    assert_color(blended(RGBA(200, 100, 0, 100), "alphaTest", 0.5F), RGB(120, 90, 60));
    assert_color(blended(RGBA(200, 100, 0, 60), "alphaTest", 0.5F), RGB(40, 80, 120));
    assert_color(blended(RGB(200, 100, 0), "alphaTest", 0.125F), RGB(60, 82, 105));
}

TEST(alpha_lays_the_sprite_over_the_picture) {
    assert_color(blended(RGBA(200, 100, 0, 128), "alpha", 1), RGB(120, 90, 60));
    assert_color(blended(RGBA(200, 100, 0, 128), "alpha", 0.5F), RGB(80, 85, 90));
}

TEST(additive_adds_and_hides_nothing) {
    assert_color(blended(RGB(100, 200, 0), "additive", 1), RGB(140, 255, 120));
    assert_color(blended(RGBA(200, 100, 0, 128), "additive", 0.5F), RGB(90, 105, 120));
}

TEST(a_tint_multiplies) {
    memcpy(place_square(RGB(200, 100, 50), "alphaTest", 64)->tint, (float[]){0.5F, 1, 2}, 12);
    assert_color(render_middle(), RGB(100, 100, 100));
}

TEST(alpha_and_additive_sort_as_one_list_in_one_draw) {
    place_square(RGBA(0, 0, 255, 128), "alpha", 50);
    place_square(RGB(200, 0, 0), "alpha", 90);
    place_square(RGB(0, 160, 0), "additive", 70);
    place_square(RGB(0, 40, 0), "additive", 30);
    // Red, plus green, halved under the blue, plus a little more green.
    assert_color(render_middle(), RGB(100, 120, 128));
    assert_int_equal(stats()->sprite_draws, 1);
    set_camera(120, 0, 0, 0, 180, 0);
    assert_color(render_middle(), RGB(200, 0, 0));
}

TEST(a_cutout_hides_what_is_behind_it_and_not_what_is_before) {
    place_square(RGB(0, 100, 0), "additive", 40);
    place_square(RED, "alphaTest", 60);
    place_square(WHITE, "additive", 70);
    place_square(BLUE, "alphaTest", 80);
    assert_color(render_middle(), RGB(255, 100, 0));
}

TEST(at_equal_depth_the_later_entity_is_on_top) {
    const wisp_sprite white = place_square(WHITE, "alpha", 64)->animation.sprite;
    for (int i = 1; i <= 300; i++) {
        memcpy(place(white, 64, 0, 0)->tint, (float[]){(float)(i % 2), 0, (float)(1 - i % 2)}, 12);
        if (i % 100 < 2)
            assert_color(render_middle(), i % 2 ? RED : BLUE);
    }
}

// The file's transparent pixels hold green. Red blended over white never loses any red, so a fringe
// would show.
TEST(no_edge_gets_a_dark_or_coloured_fringe) {
    scene.background = WHITE;
    for (int i = 0; i < 2; i++) {
        TestImage picture = test_image_solid(200, 200, RGBA(0, 255, 0, 0));
        test_image_fill(&picture, 0, RECT(51, 53, 95, 91), RED);
        const wisp_sprite sprite = load_test_image(picture, i ? "{'blend': 'alphaTest'}" : NULL);
        for (int step = 0; step < 8; step++) {
            scene.entities.count = 0;
            place(sprite, 64, step ? 0.3F : 140, 0.4F)->scale = 3 / powf(2.1F, (float)step);
            assert_true(test_image_count(render(), WHITE) < (size_t)SIDE * SIDE);
            for (int32_t p = 0; p < SIDE * SIDE; p++) {
                const Rgba seen = scene.picture.pixels[p];
                assert_color(seen, RGB(255, i && seen.g < 255 ? 0 : seen.g, seen.g));
            }
        }
    }
}

TEST(a_fence_keeps_its_coverage_in_the_distance) {
    TestImage fence = test_image_blank(512, 512, 1);
    for (int32_t x = 3; x < 512; x += 10)
        test_image_fill(&fence, 0, RECT(x, 0, 1, 512), WHITE);
    wisp_entity *entity = place(load_test_image(fence, "{'blend': 'alphaTest'}"), 64, 0.2F, 0.3F);
    for (int step = 0; step < 12; step++) {
        entity->scale = powf(0.75F, (float)step);
        const double side = fmin(512 * entity->scale, SIDE);
        const double coverage = (double)test_image_count(render(), WHITE) / (side * side);
        require(coverage > 0.05 && coverage < 0.25, "at scale %g a tenth covers %g", entity->scale,
                coverage);
    }
}

TEST(fog_covers_sprites_and_additive_ones_fade_to_nothing) {
    // At a depth of 64 this density leaves half: exp(-0.8326^2).
    scene.view.fog = (wisp_fog){{0, 0, 1}, 0.8326F};
    assert_color(blended(RGB(200, 100, 0), "alphaTest", 1), RGB(100, 50, 128));
    assert_color(blended(RGBA(200, 100, 0, 128), "alpha", 1), RGB(70, 65, 124));
    assert_color(blended(RGB(200, 0, 0), "additive", 1), RGB(140, 80, 120));
    assert_color(blended(BLACK, "additive", 1), RGB(40, 80, 120));
}

TEST(a_blended_list_keeps_each_sprites_own_filter) {
    const char *const settings[] = {"{'filter': 'nearest'}", "{'filter': 'linear'}", NULL};
    for (int i = 0; i < 3; i++) {
        TestImage ramp = test_image_solid(2, 1, BLACK);
        test_image_fill(&ramp, 0, RECT(1, 0, 1, 1), WHITE);
        place(load_test_image(ramp, settings[i]), 64, 0, 32 - 32 * (float)i)->scale = 16;
    }
    // Column 68's middle is 12.5 of the 16 pixels from the black texel's middle to the white's.
    for (wisp_texture_mode mode = 0; mode <= WISP_TEXTURE_LINEAR_MIPMAP_LINEAR; mode++) {
        scene.options.texture_mode = mode;
        assert_color(test_image_pixel(render(), 68, 32), WHITE);
        assert_color(pixel_at(68, 64), RGB(199, 199, 199));
        assert_color(pixel_at(68, 96), mode < WISP_TEXTURE_LINEAR ? WHITE : RGB(199, 199, 199));
        assert_int_equal(stats()->sprite_draws, 1);
    }
}

TEST(three_thousand_mixed_sprites_take_a_few_draws) {
    wisp_sprite sprites[60];
    for (uint32_t i = 0; i < COUNT_OF(sprites); i++) {
        char *settings =
            text_format("{'orientation': '%s', 'blend': '%s', 'filter': '%s', 'interpolate': %s}",
                        wisp_orientation_name(i % 5), wisp_blend_name(i % 3),
                        wisp_filter_name(i / 3 % 3), i / 9 % 2 ? "true" : "false");
        sprites[i] = load_test_image(test_image_noise(8 + (int32_t)i, 9, 3, i), settings);
        free(settings);
    }
    scene.options.texture_mode = WISP_TEXTURE_NEAREST_MIPMAP_LINEAR; // differs from both filters
    uint64_t seed = 1;
    for (uint32_t i = 0; i < 3000; i++)
        place(sprites[i % 60], 500 + (float)next_random(&seed, 500),
              (float)next_random(&seed, 800) - 400, (float)next_random(&seed, 800) - 400)
            ->alpha = i % 7 ? 1 : 0.5F;
    render_at(0.15);
    assert_int_equal(stats()->sprites, 3000);
    assert_int_equal(stats()->sprite_draws, 7); // three filters, fading or not, and the blended
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(alpha_test_drops_under_a_quarter_and_draws_the_rest_at_full_colour),
        SCENE_TEST(alpha_test_with_entity_alpha_cuts_and_then_blends),
        SCENE_TEST(alpha_lays_the_sprite_over_the_picture),
        SCENE_TEST(additive_adds_and_hides_nothing),
        SCENE_TEST(a_tint_multiplies),
        SCENE_TEST(alpha_and_additive_sort_as_one_list_in_one_draw),
        SCENE_TEST(a_cutout_hides_what_is_behind_it_and_not_what_is_before),
        SCENE_TEST(at_equal_depth_the_later_entity_is_on_top),
        SCENE_TEST(no_edge_gets_a_dark_or_coloured_fringe),
        SCENE_TEST(a_fence_keeps_its_coverage_in_the_distance),
        SCENE_TEST(fog_covers_sprites_and_additive_ones_fade_to_nothing),
        SCENE_TEST(a_blended_list_keeps_each_sprites_own_filter),
        SCENE_TEST(three_thousand_mixed_sprites_take_a_few_draws),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
