// BMP, TGA, PCX and .lmp files in their less usual forms. The BMP pixels are those Chromium shows.
#include "tests/support/fixture.h"
#include "tests/support/still_builder.h"

enum { BI_RGB, BI_RLE8, BI_RLE4, BI_BITFIELDS, BI_JPEG, BI_ALPHABITFIELDS = 6 };

// A string literal as the two arguments of a pointer and a size.
#define DATA(literal) literal, sizeof(literal) - 1

// `letters` has R, G, B or K for each pixel, from the top left.
static void assert_picture(Writer file, const char *letters) {
    const wisp_sprite sprite = load_file(file, NULL);
    const int32_t width = image_of(sprite, 0)->width;
    assert_int_equal(width * image_of(sprite, 0)->height, strlen(letters));
    for (int32_t i = 0; letters[i]; i++)
        assert_color(
            pixel_of(sprite, 0, i % width, i / width),
            RGB(255 * (letters[i] == 'R'), 255 * (letters[i] == 'G'), 255 * (letters[i] == 'B')));
}

// Every shorter copy of the file must be refused. Takes ownership of the file.
static void assert_every_cut_is_refused(Writer file, size_t spare_bytes) {
    for (size_t size = 0; size + spare_bytes < file.size; size += size < 150 ? 1 : 97) {
        Writer part = {0};
        write_bytes(&part, file.data, size);
        put_file("cut", part);
        wisp_sprite sprite;
        require(wisp_load_sprite(library, "cut", 0, &sprite) != WISP_OK, "%zu bytes loaded", size);
        assert_contains(take_log(), "error: cut: ");
        wisp_unload_sprite(library, sprite);
    }
    writer_free(&file);
}

TEST(a_bmp_has_alpha_only_where_its_header_declares_it) {
    static const struct {
        uint32_t header_size, compression, mask_count;
        uint8_t alpha;
    } cases[] = {
        {40, BI_RGB, 0, 255},     {56, BI_RGB, 4, 255},       {124, BI_RGB, 0, 255},
        {124, BI_RGB, 4, 7},      {40, BI_BITFIELDS, 3, 255}, {52, BI_BITFIELDS, 3, 255},
        {56, BI_BITFIELDS, 4, 7}, {108, BI_BITFIELDS, 4, 7},  {40, BI_ALPHABITFIELDS, 4, 7},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const BmpPlan plan = {cases[i].header_size,
                              2,
                              1,
                              32,
                              cases[i].compression,
                              {0xff0000, 0xff00, 0xff, 0xff000000},
                              .mask_count = cases[i].mask_count};
        const wisp_sprite sprite = load_file(bmp_file(plan, DATA("\0\0\xff\0\0\xff\0\7")), NULL);
        assert_int_equal(pixel_of(sprite, 0, 0, 0).a, cases[i].alpha == 255 ? 255 : 0);
        assert_color(pixel_of(sprite, 0, 1, 0), RGBA(0, 255, 0, cases[i].alpha));
    }
    assert_string_equal(take_log(), "");
}

TEST(a_bmp_with_what_looks_like_undeclared_alpha_is_opaque_and_says_so) {
    assert_picture(bmp_file((BmpPlan){40, 2, 1, .bits = 32}, DATA("\0\0\xff\0\0\xff\0\xff")), "RG");
    assert_contains(take_log(), "art1: its header declares no alpha, so it is opaque");
}

TEST(masks_that_an_uncompressed_bmp_does_not_use_may_hold_anything) {
    const BmpPlan plan = {124, 1, 1, 32, BI_RGB, {1, 2, 3, 0xffffffff}, .mask_count = 4};
    assert_picture(bmp_file(plan, DATA("\0\xff\0\7")), "G");
}

TEST(old_bmp_headers_gaps_and_short_palettes_load) {
    assert_picture(bmp_file((BmpPlan){12, 2, 1, .bits = 1}, DATA("\x80\0\0\0")), "GR");
    assert_picture(bmp_file((BmpPlan){64, 1, 1, .bits = 24}, DATA("\xff\0\0\0")), "B");
    assert_picture(bmp_file((BmpPlan){40, 1, 1, 24, .gap = 8}, DATA("\xff\0\0\0")), "B");
    assert_picture(bmp_file((BmpPlan){40, 2, 1, .bits = 16}, DATA("\0\x7c\xe0\3")), "RG");
    assert_picture(bmp_file((BmpPlan){40, 2, -2, .bits = 8}, DATA("\0\1\0\0\2\x63\0\0")), "RGBK");
}

TEST(a_bmp_whose_compression_field_is_garbage_is_taken_as_uncompressed) {
    const uint32_t garbage = 0xcdcdcdcd;
    assert_picture(bmp_file((BmpPlan){40, 2, 1, 8, .compression = garbage}, DATA("\2\1\0\0")),
                   "BG");
    assert_picture(bmp_file((BmpPlan){40, 1, 1, 24, .compression = 1U << 31}, DATA("\xff\0\0\0")),
                   "B");
    const BmpPlan masked = {108, 1, 1, 32, garbage, {0xff, 0xff00, 0xff0000}, .mask_count = 3};
    assert_picture(bmp_file(masked, DATA("\xff\0\0\0")), "R");
}

TEST(an_indexed_bmp_may_leave_out_the_offset_of_its_rows) {
    Writer file = bmp_file((BmpPlan){40, 2, 1, .bits = 1}, DATA("\x80\0\0\0"));
    memset(file.data + 10, 0, 4);
    assert_picture(file, "GR");
}

// A run of 3 pixels, the end of the row, 3 pixels as they are, and the end of the image.
#define RLE8_ROWS                                                                                  \
    "\3\1"                                                                                         \
    "\0\0"                                                                                         \
    "\0\3\0\1\2\0"                                                                                 \
    "\0\1"

TEST(run_length_bmps_load) {
    const BmpPlan eight = {40, 3, 2, 8, .compression = BI_RLE8};
    const BmpPlan top_down = {40, 3, -2, 8, .compression = BI_RLE8};
    const BmpPlan four = {40, 3, 2, 4, .compression = BI_RLE4};
    assert_picture(bmp_file(eight, DATA(RLE8_ROWS)), "RGBGGG");
    assert_picture(bmp_file(top_down, DATA(RLE8_ROWS)), "GGGRGB");
    assert_picture(bmp_file(four, DATA("\3\1\0\0\0\3\x21\0\0\1")), "BGRRGR");
    assert_picture(bmp_file(eight, DATA("\0\2\1\1\1\2\0\1")), "KBKKKK");     // a move by 1, 1
    assert_picture(bmp_file(eight, DATA("\xff\1\0\0\x09\2\0\1")), "BBBGGG"); // runs past the edge
    assert_picture(bmp_file(eight, DATA("\0\2\xff\xff")), "KKKKKK");
    assert_every_cut_is_refused(bmp_file(eight, DATA(RLE8_ROWS)), 2);
}

TEST(a_bmp_of_another_compression_says_so) {
    const BmpPlan plan = {40, 1, 1, .compression = BI_JPEG};
    assert_int_equal(load_broken(bmp_file(plan, DATA("\xff\xd8"))), WISP_ERROR_FORMAT);
    assert_contains(take_log(), "compression type 4 is not supported");
}

// The file stores red and green, and then blue and black, all with this alpha.
static Writer tga_file(uint8_t descriptor, uint8_t alpha) {
    Writer file = {0};
    write_bytes(&file, (uint8_t[]){[2] = 2, [12] = 2, [14] = 2, [16] = 32, descriptor}, 18);
    write_bytes(&file, (uint8_t[]){0, 0, 255, alpha, 0, 255, 0, alpha}, 8);
    write_bytes(&file, (uint8_t[]){255, 0, 0, alpha, 0, 0, 0, alpha}, 8);
    return file;
}

TEST(a_tga_may_start_in_any_corner) {
    assert_picture(tga_file(0x08, 255), "BKRG");
    assert_picture(tga_file(0x18, 255), "KBGR");
    assert_picture(tga_file(0x28, 255), "RGBK");
    assert_picture(tga_file(0x38, 255), "GRKB");
}

TEST(a_tga_that_neither_declares_nor_uses_alpha_is_opaque) {
    assert_picture(tga_file(0x20, 0), "RGBK");
    assert_int_equal(pixel_of(load_file(tga_file(0x20, 99), NULL), 0, 0, 0).a, 99);
    assert_int_equal(pixel_of(load_file(tga_file(0x28, 0), NULL), 0, 0, 0).a, 0);
}

// Rows of 3 pixels and a spare byte: 5 9 9 and 9 255 200. The run of 9 crosses into the second row.
static Writer indexed_pcx(uint32_t last_color) {
    Writer file =
        pcx_file((PcxPlan){3, 2, 8, 1, .plane_bytes = 4}, DATA("\5\xc4\x09\xc1\xff\xc2\xc8"));
    pcx_add_palette(&file, last_color);
    return file;
}

TEST(an_indexed_pcx_has_its_palette_at_the_end) {
    for (size_t padding = 0; padding <= 40; padding += 40) {
        Writer file = indexed_pcx(0xffffff);
        write_bytes(&file, (uint8_t[40]){0}, padding);
        const wisp_sprite sprite = load_file(file, NULL);
        assert_string_equal(sprite_of(sprite)->format, "pcx");
        assert_int_equal(image_of(sprite, 0)->width, 3);
        assert_color(pixel_of(sprite, 0, 0, 0), RGB(5, 250, 7));
        assert_color(pixel_of(sprite, 0, 0, 1), RGB(9, 246, 7));
        assert_color(pixel_of(sprite, 0, 1, 1), WHITE);
        assert_color(pixel_of(sprite, 0, 2, 1), RGB(200, 55, 7));
    }
    assert_string_equal(take_log(), "");
    assert_every_cut_is_refused(indexed_pcx(0), 0);
}

TEST(index_255_of_a_pcx_is_transparent_in_a_quake_palette) {
    const wisp_sprite sprite = load_file(indexed_pcx(0x9f5b53), NULL);
    assert_color(pixel_of(sprite, 0, 1, 1), CLEAR);
    assert_int_equal(sprite_of(sprite)->blend, WISP_BLEND_ALPHA_TEST);
}

TEST(the_planes_of_a_pcx_are_channels_or_the_bits_of_an_index) {
    assert_picture(
        pcx_file((PcxPlan){2, 1, 8, 3, .plane_bytes = 2}, DATA("\xc1\xff\xc4\0\xc1\xff")), "RB");
    const struct {
        PcxPlan plan;
        const char *data;
        Rgba second;
    } cases[] = {
        {{2, 1, 8, 4, 2, true}, "\1\xf0\1\x20\1\x30\1\x80", RGBA(0xf0, 0x20, 0x30, 0x80)},
        {{2, 1, 1, 4, 1, true}, "\x40\x80\x40\x40", RGB(16 * 13, 0, 7)}, // bits 0, 2 and 3
        {{2, 1, 4, 1, 1, true}, "\x19", RGB(16 * 9, 0, 7)},
        {{2, 1, 1, 1, 1, true}, "\x40", WHITE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Writer file = pcx_file(cases[i].plan, cases[i].data, strlen(cases[i].data));
        assert_color(pixel_of(load_file(file, NULL), 0, 1, 0), cases[i].second);
    }
}

TEST(a_bad_pcx_header_names_its_fault) {
    const struct {
        PcxPlan plan;
        const char *cause;
    } cases[] = {
        {{2, 1, 8, 2, .plane_bytes = 2}, "2 planes of 8 bits is not supported"},
        {{9, 1, 8, 1, .plane_bytes = 8}, "rows of 8 bytes cannot hold 9 pixels"},
        {{0, 1, 8, 1, .plane_bytes = 2}, "an image is 0x1 pixels"},
        {{16385, 1, 8, 1, .plane_bytes = 16386}, "over the limit of 16384 pixels a side"},
        {{9000, 9000, 8, 1, .plane_bytes = 9000}, "the file is cut short"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        load_broken(pcx_file(cases[i].plan, DATA("\xff\1")));
        assert_contains(take_log(), cases[i].cause);
    }
}

// In Quake's palette, entry 251 is pure red and entry 254 is white.
TEST(a_lmp_picture_uses_the_games_palette_and_index_255_is_transparent) {
    const wisp_sprite sprite = load_file(lmp_file(3, 1, "\xfb\xff\xfe", false), NULL);
    assert_string_equal(sprite_of(sprite)->format, "lmp");
    assert_int_equal(sprite_of(sprite)->blend, WISP_BLEND_ALPHA_TEST);
    assert_color(pixel_of(sprite, 0, 0, 0), RED);
    assert_color(pixel_of(sprite, 0, 1, 0), CLEAR);
    assert_color(pixel_of(sprite, 0, 2, 0), WHITE);

    Writer palette = {0};
    write_bytes(&palette, (uint8_t[768]){[3 * 251 + 2] = 255}, 768);
    put_file("gfx/palette.lmp", palette);
    assert_picture(lmp_file(1, 2, "\xfb\1", false), "BK");
    assert_color(pixel_of(load_file(lmp_file(1, 1, "\x20", true), NULL), 0, 0, 0), RGB(32, 223, 7));
    assert_string_equal(take_log(), "");
    assert_every_cut_is_refused(lmp_file(3, 1, "\xfb\xff\xfe", false), 0);
}

TEST(quakes_tables_are_not_taken_for_pictures) {
    assert_int_equal(wisp_classify_name("gfx/icon.LMP"), WISP_NAME_SPRITE);
    assert_int_equal(wisp_classify_name("gfx/puff.pcx"), WISP_NAME_SPRITE);
    assert_int_equal(wisp_classify_name("gfx/palette.lmp"), WISP_NAME_OTHER);
    assert_int_equal(wisp_classify_name("gfx/COLORMAP.LMP"), WISP_NAME_OTHER);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_bmp_has_alpha_only_where_its_header_declares_it),
        FIXTURE_TEST(a_bmp_with_what_looks_like_undeclared_alpha_is_opaque_and_says_so),
        FIXTURE_TEST(masks_that_an_uncompressed_bmp_does_not_use_may_hold_anything),
        FIXTURE_TEST(old_bmp_headers_gaps_and_short_palettes_load),
        FIXTURE_TEST(a_bmp_whose_compression_field_is_garbage_is_taken_as_uncompressed),
        FIXTURE_TEST(an_indexed_bmp_may_leave_out_the_offset_of_its_rows),
        FIXTURE_TEST(run_length_bmps_load),
        FIXTURE_TEST(a_bmp_of_another_compression_says_so),
        FIXTURE_TEST(a_tga_may_start_in_any_corner),
        FIXTURE_TEST(a_tga_that_neither_declares_nor_uses_alpha_is_opaque),
        FIXTURE_TEST(an_indexed_pcx_has_its_palette_at_the_end),
        FIXTURE_TEST(index_255_of_a_pcx_is_transparent_in_a_quake_palette),
        FIXTURE_TEST(the_planes_of_a_pcx_are_channels_or_the_bits_of_an_index),
        FIXTURE_TEST(a_bad_pcx_header_names_its_fault),
        FIXTURE_TEST(a_lmp_picture_uses_the_games_palette_and_index_255_is_transparent),
        FIXTURE_TEST(quakes_tables_are_not_taken_for_pictures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
