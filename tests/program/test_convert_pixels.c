// The pixels that `wisp convert` writes with --half-life and with --bake.
#include "tests/program/converting.h"
#include "tests/program/spr_parser.h"

enum { NORMAL = 0, ADDITIVE = 1, INDEX_ALPHA = 2, ALPHA_TEST = 3 }; // Half-Life's texture formats
enum { CLEAR_INDEX = 255 };

static const ParsedSpr *convert_to_spr(const char *flags) {
    char *arguments = text_format("%s a.png b.spr", flags);
    assert_converts(arguments);
    free(arguments);
    return parse_spr("b.spr");
}

static const ParsedSprImage *first_image(const ParsedSpr *spr) {
    return &spr->frames[0].images[0];
}

static void assert_row(const ParsedSpr *spr, const Rgba *expected, int32_t count) {
    assert_int_equal(first_image(spr)->width, count);
    for (int32_t x = 0; x < count; x++)
        assert_color(spr_color(spr, first_image(spr), x, 0), expected[x]);
}

TEST(an_opaque_half_life_sprite_keeps_256_colours) {
    Rgba colors[256];
    for (int i = 0; i < 256; i++)
        colors[i] = RGB((uint8_t)i, (uint8_t)(255 - i), (uint8_t)(i * 7));
    save_pixel_row(colors, 256, "{'orientation': 'oriented', 'origin': [6, 1]}");
    const ParsedSpr *spr = convert_to_spr("--half-life");
    assert_string_equal(ran.err, "");
    assert_int_equal(spr->version, 2);
    assert_int_equal(spr->type, 3);
    assert_int_equal(spr->texture_format, NORMAL);
    assert_true(spr->width == 256 && spr->height == 1);
    assert_true(first_image(spr)->left == -6 && first_image(spr)->up == 1);
    assert_near(spr->radius, 250, 0.01);
    assert_row(spr, colors, 256);
}

TEST(a_half_life_cut_out_has_one_palette_for_all_images_and_a_clear_last_entry) {
    TestImage art = test_image_blank(2, 1, 2);
    test_image_fill(&art, 0, RECT(0, 0, 1, 1), RGB(1, 2, 3));
    test_image_fill(&art, 1, RECT(0, 0, 1, 1), BLUE);
    save_file("a.png", test_image_encode(art, encode_png));
    const ParsedSpr *spr = convert_to_spr("--half-life --frames");
    assert_string_equal(ran.err, "");
    assert_int_equal(spr->texture_format, ALPHA_TEST);
    assert_color(spr_color(spr, first_image(spr), 0, 0), RGB(1, 2, 3));
    assert_int_equal(spr_index(first_image(spr), 1, 0), CLEAR_INDEX);
    assert_color(spr_color(spr, spr->frames[1].images, 0, 0), BLUE);
    assert_int_not_equal(spr_index(spr->frames[1].images, 0, 0), CLEAR_INDEX);
}

// An alpha of 51 is a fifth.
TEST(an_additive_half_life_sprite_has_the_light_that_each_pixel_adds) {
    save_pixel_row((Rgba[]){RGBA(250, 100, 0, 51), RGBA(0, 255, 0, 0), RGB(9, 0, 0)}, 3,
                   "{'blend': 'additive'}");
    for (int bakes = 0; bakes < 2; bakes++) {
        const ParsedSpr *spr = convert_to_spr(bakes ? "--half-life --bake" : "--half-life");
        assert_string_equal(ran.err, "");
        assert_int_equal(spr->texture_format, ADDITIVE);
        assert_row(spr, (Rgba[]){RGB(50, 20, 0), BLACK, RGB(9, 0, 0)}, 3);
    }
}

TEST(black_stays_exact_when_an_additive_sprite_has_too_many_colours) {
    Rgba colors[1000];
    for (int i = 0; i < 1000; i++)
        colors[i] = RGB((uint8_t)(i % 10), (uint8_t)(i / 10 % 10), (uint8_t)(i / 100));
    save_pixel_row(colors, 1000, "{'blend': 'additive'}");
    const ParsedSpr *spr = convert_to_spr("--half-life");
    assert_contains(ran.err, "b.spr: it has one palette of 256 colours for all images");
    assert_color(spr_color(spr, first_image(spr), 0, 0), BLACK);
    for (int32_t x = 0; x < 1000; x++)
        assert_true(color_difference(spr_color(spr, first_image(spr), x, 0), colors[x]) <= 2);
}

TEST(partial_alpha_is_kept_for_half_life_only_in_a_sprite_of_one_colour) {
    save_pixel_row((Rgba[]){RGBA(9, 8, 7, 1), RGBA(9, 8, 7, 100), RGB(9, 8, 7), CLEAR}, 4,
                   "{'blend': 'alpha'}");
    const ParsedSpr *spr = convert_to_spr("--half-life");
    assert_string_equal(ran.err, "");
    assert_int_equal(spr->texture_format, INDEX_ALPHA);
    assert_memory_equal(first_image(spr)->pixels, ((uint8_t[]){1, 100, 255, 0}), 4);
    assert_memory_equal(spr->palette + 3 * 255, ((uint8_t[]){9, 8, 7}), 3);

    save_pixel_row((Rgba[]){RGBA(9, 8, 7, 100), RGBA(200, 8, 7, 200)}, 2, "{'blend': 'alpha'}");
    spr = convert_to_spr("--half-life");
    assert_contains(ran.err, "the format has no partial alpha");
    assert_int_equal(spr->texture_format, ALPHA_TEST);
    assert_int_equal(spr_index(first_image(spr), 0, 0), CLEAR_INDEX);
    assert_color(spr_color(spr, first_image(spr), 1, 0), RGB(200, 8, 7));
}

// Red at an alpha of 200 and blue at 50 average to an alpha of 125, and are four fifths red.
TEST(shrinking_weights_colours_by_their_alpha) {
    save_pixel_row((Rgba[]){RED, RGBA(0, 255, 0, 0), RGBA(255, 0, 0, 200), RGBA(0, 0, 255, 50)}, 4,
                   "{'blend': 'alpha', 'scale': 0.5}");
    const ParsedSpr *spr = convert_to_spr("--rgba --bake");
    assert_string_equal(ran.err, "");
    assert_int_equal(first_image(spr)->height, 1);
    assert_row(spr, (Rgba[]){RGBA(255, 0, 0, 128), RGBA(204, 0, 51, 125)}, 2);
}

// Each new pixel covers one and a half old ones: (2 * 30 + 90) / 3 and (90 + 2 * 240) / 3.
TEST(shrinking_by_an_uneven_factor_averages_the_covered_area) {
    save_pixel_row((Rgba[]){RGB(30, 0, 0), RGB(90, 0, 0), RGB(240, 0, 0)}, 3, "{'scale': 0.66}");
    assert_row(convert_to_spr("--rgba --bake"), (Rgba[]){RGB(50, 0, 0), RGB(190, 0, 0)}, 2);
}

TEST(enlarging_keeps_pixels_square_unless_the_filter_is_linear) {
    const Rgba row[] = {BLACK, RGB(200, 0, 0)};
    save_pixel_row(row, 2, "{'scale': 2}");
    assert_row(convert_to_spr("--rgba --bake"), (Rgba[]){row[0], row[0], row[1], row[1]}, 4);
    save_pixel_row(row, 2, "{'scale': 2, 'filter': 'linear'}");
    assert_row(convert_to_spr("--rgba --bake"),
               (Rgba[]){row[0], RGB(50, 0, 0), RGB(150, 0, 0), row[1]}, 4);
}

TEST(a_cut_out_stays_one_when_it_shrinks) {
    save_pixel_row((Rgba[]){RED, CLEAR, CLEAR, RED, RED, CLEAR}, 6,
                   "{'blend': 'alphaTest', 'scale': 0.33}");
    assert_row(convert_to_spr("--rgba --bake"), (Rgba[]){CLEAR, RED}, 2);
}

TEST(a_baked_sprite_keeps_its_place_and_size_in_the_world) {
    TestImage art = test_image_blank(40, 20, 1);
    test_image_fill(&art, 0, RECT(0, 0, 40, 12), RED);
    test_image_fill(&art, 0, RECT(0, 12, 40, 8), GREEN);
    save_file("a.png", test_image_encode(art, encode_png));
    save_quoted("a.png.json",
                "{'scale': 0.25, 'origin': [8, 20], 'regions': {'r': [4, 8, 12, 1]}}");
    const ParsedSpr *spr = convert_to_spr("--rgba --bake");
    const ParsedSprImage *image = first_image(spr);
    assert_true(image->width == 10 && image->height == 5 && image->left == -2 && image->up == 5);
    assert_color(spr_color(spr, image, 9, 2), RED);
    assert_color(spr_color(spr, image, 0, 3), GREEN);
    assert_int_equal(run_wisp("info --json b.spr", ""), 0);
    assert_string_equal(ran.err, "");
    assert_contains(ran.out, "\"scale\":1,");
    assert_contains(ran.out, "\"r\":[1,1,3,1]");
    assert_contains(ran.out, "\"left\":2,\"right\":8,\"up\":5,\"down\":0");
}

TEST(a_scale_past_the_limit_of_a_side_is_refused) {
    save_pixel_row(&RED, 1, "{'scale': 1e6}");
    assert_int_equal(run_wisp("convert --bake a.png b.spr", ""), 1);
    assert_contains(ran.err, "over the limit of 16384 pixels a side");
    assert_false(exists("b.spr"));
}

TEST(baking_turns_an_additive_sprites_black_clear) {
    save_pixel_row((Rgba[]){BLACK, RGB(10, 5, 0), RGB(102, 40, 0), WHITE}, 4,
                   "{'blend': 'additive'}");
    assert_int_not_equal(spr_index(first_image(convert_to_spr("")), 0, 0), CLEAR_INDEX);
    const ParsedSprImage *image = first_image(convert_to_spr("--bake"));
    assert_null(strstr(ran.err, "additive"));
    for (int32_t x = 0; x < 4; x++)
        assert_int_equal(spr_index(image, x, 0) == CLEAR_INDEX, x < 2);

    // With partial alpha, the brightest channel becomes the alpha, and the colour makes up for it.
    const Rgba expected[] = {CLEAR, RGBA(255, 128, 0, 10), RGBA(255, 100, 0, 102), WHITE};
    assert_row(convert_to_spr("--rgba --bake"), expected, 4);
    assert_converts("--bake a.png b.png");
    assert_color(test_image_pixel(open_picture("b.png"), 2, 0), expected[2]);
    assert_converts("--bake a.png b.gif");
    assert_int_equal(test_image_pixel(open_picture("b.gif"), 1, 0).a, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(an_opaque_half_life_sprite_keeps_256_colours),
        PROGRAM_TEST(a_half_life_cut_out_has_one_palette_for_all_images_and_a_clear_last_entry),
        PROGRAM_TEST(an_additive_half_life_sprite_has_the_light_that_each_pixel_adds),
        PROGRAM_TEST(black_stays_exact_when_an_additive_sprite_has_too_many_colours),
        PROGRAM_TEST(partial_alpha_is_kept_for_half_life_only_in_a_sprite_of_one_colour),
        PROGRAM_TEST(shrinking_weights_colours_by_their_alpha),
        PROGRAM_TEST(shrinking_by_an_uneven_factor_averages_the_covered_area),
        PROGRAM_TEST(enlarging_keeps_pixels_square_unless_the_filter_is_linear),
        PROGRAM_TEST(a_cut_out_stays_one_when_it_shrinks),
        PROGRAM_TEST(a_baked_sprite_keeps_its_place_and_size_in_the_world),
        PROGRAM_TEST(a_scale_past_the_limit_of_a_side_is_refused),
        PROGRAM_TEST(baking_turns_an_additive_sprites_black_clear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
