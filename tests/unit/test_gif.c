#include "tests/support/fixture.h"

enum { KEEP = 1, TO_BACKGROUND = 2, TO_PREVIOUS = 3, INTERLACED = 0x40 };

// The palette is red, green and blue, and then index 3, which gif_image makes transparent.
static Writer gif_begin(uint32_t width, uint32_t height) {
    Writer file = {0};
    write_text(&file, "GIF89a");
    write_u16(&file, width);
    write_u16(&file, height);
    write_bytes(&file, (uint8_t[]){0x81, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 9, 9, 9}, 15);
    return file;
}

// `pixels` has one digit, a palette index, for each pixel. A code size of 7 makes every code one
// byte, and a clear code before each pixel keeps the codes from growing.
static void gif_image(Writer *file, wisp_rect rect, uint8_t disposal, uint8_t flags,
                      const char *pixels) {
    write_bytes(file, (uint8_t[]){0x21, 0xf9, 4, (uint8_t)(disposal << 2 | 1), 5, 0, 3, 0, 0x2c},
                9);
    for (int i = 0; i < 4; i++)
        write_u16(file, (uint32_t)((int32_t[]){rect.x, rect.y, rect.width, rect.height})[i]);
    write_bytes(file, (uint8_t[]){flags, 7}, 2);
    for (; *pixels; pixels++)
        write_bytes(file, (uint8_t[]){2, 128, (uint8_t)(*pixels - '0')}, 3);
    write_bytes(file, (uint8_t[]){1, 129, 0}, 3);
}

static wisp_sprite load_with_disposal(uint8_t disposal) {
    Writer file = gif_begin(3, 1);
    gif_image(&file, RECT(0, 0, 3, 1), KEEP, 0, "000");
    gif_image(&file, RECT(0, 0, 2, 1), disposal, 0, "13");
    gif_image(&file, RECT(2, 0, 1, 1), KEEP, 0, "2");
    write_text(&file, ";");
    return load_file(file, NULL);
}

TEST(a_clear_pixel_shows_the_frame_before) {
    const wisp_sprite sprite = load_with_disposal(KEEP);
    assert_color(pixel_of(sprite, 1, 0, 0), GREEN);
    assert_color(pixel_of(sprite, 1, 1, 0), RED);
    assert_color(pixel_of(sprite, 2, 0, 0), GREEN);
    assert_color(pixel_of(sprite, 2, 2, 0), BLUE);
    assert_string_equal(sprite_of(sprite)->format, "gif");
    assert_int_equal(sprite_of(sprite)->blend, WISP_BLEND_ALPHA_TEST);
}

TEST(disposal_to_the_background_clears_the_whole_rectangle) {
    const wisp_sprite sprite = load_with_disposal(TO_BACKGROUND);
    assert_int_equal(pixel_of(sprite, 2, 0, 0).a, 0);
    assert_int_equal(pixel_of(sprite, 2, 1, 0).a, 0);
}

TEST(disposal_to_the_previous_undoes_the_frame) {
    assert_color(pixel_of(load_with_disposal(TO_PREVIOUS), 2, 0, 0), RED);
}

TEST(the_first_frame_grows_the_canvas_and_later_ones_are_clipped) {
    Writer file = gif_begin(1, 1);
    gif_image(&file, RECT(1, 0, 2, 1), KEEP, 0, "01");
    gif_image(&file, RECT(2, 0, 2, 2), TO_BACKGROUND, 0, "2222");
    gif_image(&file, RECT(9, 9, 1, 1), TO_BACKGROUND, 0, "2");
    const wisp_sprite sprite = load_file(file, NULL);
    assert_int_equal(image_of(sprite, 1)->width, 3);
    assert_int_equal(image_of(sprite, 1)->height, 1);
    assert_int_equal(pixel_of(sprite, 0, 0, 0).a, 0);
    assert_color(pixel_of(sprite, 1, 2, 0), BLUE);
}

TEST(interlaced_rows_come_in_four_passes) {
    Writer file = gif_begin(1, 5);
    gif_image(&file, RECT(0, 0, 1, 5), KEEP, INTERLACED, "01200"); // rows 0, 4, 2, 1, 3
    const wisp_sprite sprite = load_file(file, NULL);
    assert_color(pixel_of(sprite, 0, 0, 4), GREEN);
    assert_color(pixel_of(sprite, 0, 0, 2), BLUE);
    assert_color(pixel_of(sprite, 0, 0, 1), RED);
}

TEST(the_loop_count_is_the_plays_after_the_first) {
    const struct {
        int count;
        uint32_t plays;
    } cases[] = {{-1, 1}, {0, 0}, {1, 2}, {65535, 65536}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Writer file = gif_begin(1, 1);
        if (cases[i].count >= 0) {
            write_text(&file, "\x21\xff\x0bNETSCAPE2.0\x03\x01");
            write_u16(&file, (uint32_t)cases[i].count);
            write_u8(&file, 0);
        }
        gif_image(&file, RECT(0, 0, 1, 1), KEEP, 0, "0");
        assert_int_equal(sequence_of(load_file(file, NULL), 0)->repeat, cases[i].plays);
    }
}

TEST(lacking_only_the_trailer_it_is_whole) {
    Writer file = gif_begin(1, 1);
    gif_image(&file, RECT(0, 0, 1, 1), KEEP, 0, "0");
    assert_false(sprite_of(load_file(file, NULL))->damaged);
    assert_string_equal(take_log(), "");
}

TEST(breaking_off_keeps_the_images_so_far) {
    Writer file = gif_begin(2, 1);
    for (int i = 0; i < 3; i++)
        gif_image(&file, RECT(0, 0, 2, 1), KEEP, 0, "01");
    file.size -= 5;
    const wisp_sprite sprite = load_file(file, NULL);
    assert_int_equal(sprite_of(sprite)->image_count, 2);
    assert_true(sprite_of(sprite)->damaged);
    assert_string_equal(take_log(),
                        "warning: art1: damaged after 2 images: the file is cut short\n");
}

// Runs of one colour give long table entries, and noise fills the table.
TEST(runs_and_noise_come_back_as_they_were_encoded) {
    static const uint32_t color_counts[] = {1, 2, 5, 200};
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(color_counts); i++) {
        TestImage picture = test_image_blank(301, 200, 1);
        Rgba *pixels = (Rgba *)picture.pixels;
        for (size_t at = 0; at < (size_t)301 * 200; at++)
            pixels[at] = at % 9000 > 6000 ? pixels[at - 1]
                                          : RGB((uint8_t)next_random(&seed, color_counts[i]), 0, 9);
        Writer file = {0};
        encode_gif(&file, &picture);
        assert_memory_equal(image_of(load_file(file, NULL), 0)->pixels, pixels,
                            sizeof(Rgba) * 301 * 200);
        test_image_free(&picture);
    }
}

TEST(a_large_animation_keeps_each_frame_apart) {
    Writer file = gif_begin(600, 600); // so that its frames share one block of memory
    gif_image(&file, RECT(599, 599, 1, 1), KEEP, 0, "0");
    gif_image(&file, RECT(0, 0, 1, 1), TO_BACKGROUND, 0, "1");
    gif_image(&file, RECT(599, 599, 1, 1), KEEP, 0, "2");
    const wisp_sprite sprite = load_file(file, NULL);
    assert_color(pixel_of(sprite, 1, 0, 0), GREEN);
    assert_color(pixel_of(sprite, 1, 599, 599), RED);
    assert_color(pixel_of(sprite, 2, 0, 0), CLEAR);
    assert_color(pixel_of(sprite, 2, 599, 599), BLUE);
}

TEST(a_code_past_the_table_is_damage_and_an_early_end_only_warns) {
    Writer broken = gif_begin(2, 1), early = gif_begin(2, 2);
    gif_image(&broken, RECT(0, 0, 2, 1), KEEP, 0, "01");
    broken.data[broken.size - 5] = 131; // for the second clear code; 130 would be the next entry
    assert_int_equal(load_broken(broken), WISP_ERROR_DAMAGED);
    gif_image(&early, RECT(0, 0, 2, 2), KEEP, 0, "01");
    const wisp_sprite sprite = load_file(early, NULL);
    assert_color(pixel_of(sprite, 0, 1, 0), GREEN);
    assert_int_equal(pixel_of(sprite, 0, 0, 1).a, 0);
    assert_contains(take_log(), "art2: image 0 has too few pixels");
}

// Adds a whole image of one row from these LZW codes, which are all `bits` wide.
static void gif_codes(Writer *file, uint32_t width, uint8_t code_size, uint32_t bits,
                      const uint16_t *codes, size_t count) {
    uint8_t packed[32] = {0};
    for (size_t bit = 0; bit < count * bits; bit++)
        packed[bit / 8] |= (uint8_t)((codes[bit / bits] >> bit % bits & 1) << bit % 8);
    const uint8_t size = (uint8_t)((count * bits + 7) / 8);
    write_bytes(file, (uint8_t[]){0x2c, 0, 0, 0, 0, (uint8_t)width, 0, 1, 0, 0, code_size, size},
                12);
    write_bytes(file, packed, size);
    write_u8(file, 0);
}

// The first table entry is "red, green". The third is used by the code that defines it, and so is
// the entry before it with that one's first pixel: "red, green, red".
TEST(every_code_size_loads_even_with_repeated_clear_codes) {
    const Rgba expected[] = {RED, GREEN, RED, GREEN, RED, GREEN, RED, BLUE};
    for (uint8_t code_size = 3; code_size <= 11; code_size++) {
        const uint16_t clear = (uint16_t)(1 << code_size);
        const uint16_t codes[] = {clear,     clear, clear, 0, 1,        clear + 2,
                                  clear + 4, clear, clear, 2, clear + 1};
        Writer file = gif_begin(8, 1);
        gif_codes(&file, 8, code_size, code_size + 1U, codes, COUNT_OF(codes));
        assert_memory_equal(image_of(load_file(file, NULL), 0)->pixels, expected, sizeof expected);
    }
    assert_string_equal(take_log(), "");
}

TEST(a_code_past_the_table_matters_only_before_the_last_pixel) {
    const uint16_t codes[] = {8, 0, 1, 15, 2, 2, 2, 9}; // 11 is the highest that could follow the 1
    Writer file = gif_begin(3, 1);
    gif_codes(&file, 2, 3, 4, codes, COUNT_OF(codes));
    gif_codes(&file, 3, 3, 4, codes, COUNT_OF(codes));
    const wisp_sprite sprite = load_file(file, NULL);
    assert_int_equal(sprite_of(sprite)->image_count, 1);
    assert_color(pixel_of(sprite, 0, 1, 0), GREEN);
    assert_contains(take_log(), "damaged after 1 image: an image's compressed data is broken");
}

// The second image has two of its four pixels, or none, and no end code.
TEST(an_image_whose_data_runs_out_shows_what_it_has_and_the_rest_follow) {
    for (size_t count = 0; count <= 3; count += 3) {
        Writer file = gif_begin(4, 1);
        gif_image(&file, RECT(0, 0, 4, 1), KEEP, 0, "0000");
        gif_codes(&file, 4, 7, 8, (uint16_t[]){128, 1, 1}, count);
        file.size -= count == 0; // an empty sub-block has already ended it
        gif_image(&file, RECT(3, 0, 1, 1), KEEP, 0, "2");
        const wisp_sprite sprite = load_file(file, NULL);
        assert_int_equal(sprite_of(sprite)->image_count, 3);
        assert_color(pixel_of(sprite, 1, 1, 0), count ? GREEN : RED);
        assert_color(pixel_of(sprite, 1, 2, 0), RED);
        assert_color(pixel_of(sprite, 2, 3, 0), BLUE);
        assert_contains(take_log(), "image 1 has too few pixels");
    }
    Writer first = gif_begin(4, 1);
    gif_codes(&first, 4, 7, 8, (uint16_t[]){128, 1, 1}, 3);
    const wisp_sprite sprite = load_file(first, NULL);
    assert_color(pixel_of(sprite, 0, 1, 0), GREEN);
    assert_color(pixel_of(sprite, 0, 2, 0), CLEAR);
}

TEST(padding_and_an_empty_image_do_not_end_the_animation) {
    Writer file = gif_begin(1, 1);
    gif_image(&file, RECT(0, 0, 1, 1), KEEP, 0, "0");
    write_u16(&file, 0);
    gif_image(&file, RECT(0, 0, 0, 0), KEEP, 0, "");
    gif_image(&file, RECT(0, 0, 1, 1), KEEP, 0, "2");
    const wisp_sprite sprite = load_file(file, NULL);
    assert_color(pixel_of(sprite, 1, 0, 0), RED);
    assert_color(pixel_of(sprite, 2, 0, 0), BLUE);
    assert_string_equal(take_log(), "");
}

TEST(each_limit_is_named) {
    Writer wide = gif_begin(16385, 1), large = gif_begin(16384, 4096), many = gif_begin(1, 1);
    gif_image(&wide, RECT(0, 0, 1, 1), KEEP, 0, "0");
    for (int i = 0; i < 3; i++)
        gif_image(&large, RECT(0, 0, 1, 1), KEEP, 0, "0");
    for (int i = 0; i < 65536; i++)
        gif_image(&many, RECT(0, 0, 1, 1), KEEP, 0, "0");
    assert_int_equal(load_broken(wide), WISP_ERROR_LIMIT);
    assert_int_equal(load_broken(large), WISP_ERROR_LIMIT);
    assert_int_equal(load_broken(many), WISP_ERROR_LIMIT);
    const char *log = take_log();
    assert_contains(log, "art1: 16385x1 is over the limit of 16384 pixels a side");
    assert_contains(log, "art2: 3 frames of 16384x4096 are 201326592 pixels, over the limit of "
                         "134217728 (2^27) for a load that keeps them all in memory");
    assert_contains(log, "art3: over the limit of 65535 images");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_clear_pixel_shows_the_frame_before),
        FIXTURE_TEST(disposal_to_the_background_clears_the_whole_rectangle),
        FIXTURE_TEST(disposal_to_the_previous_undoes_the_frame),
        FIXTURE_TEST(the_first_frame_grows_the_canvas_and_later_ones_are_clipped),
        FIXTURE_TEST(interlaced_rows_come_in_four_passes),
        FIXTURE_TEST(the_loop_count_is_the_plays_after_the_first),
        FIXTURE_TEST(lacking_only_the_trailer_it_is_whole),
        FIXTURE_TEST(breaking_off_keeps_the_images_so_far),
        FIXTURE_TEST(runs_and_noise_come_back_as_they_were_encoded),
        FIXTURE_TEST(a_large_animation_keeps_each_frame_apart),
        FIXTURE_TEST(a_code_past_the_table_is_damage_and_an_early_end_only_warns),
        FIXTURE_TEST(every_code_size_loads_even_with_repeated_clear_codes),
        FIXTURE_TEST(a_code_past_the_table_matters_only_before_the_last_pixel),
        FIXTURE_TEST(an_image_whose_data_runs_out_shows_what_it_has_and_the_rest_follow),
        FIXTURE_TEST(padding_and_an_empty_image_do_not_end_the_animation),
        FIXTURE_TEST(each_limit_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
